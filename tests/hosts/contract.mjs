// What must hold under every program, however it is set up.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { Scratch, TIER, assertAbsent, isRunning, read, until } from "./scratch.mjs";

export const DENIAL = /read-only file system|permission denied/i;
export const MARKER = "[sandbox: file access denied under workspace-write mode]";
const TIMED_OUT = /exceeding timeout|timed out/;
const TMP = TIER === "landlock" ? "$TMPDIR" : "/tmp";

/** A scratch tree that lasts for one test. */
export function scratchFor(t) {
	const scratch = new Scratch();
	t.after(() => scratch.close());
	return scratch;
}

/** Runs a command through `run` that writes inside and outside, then again unconfined. */
export async function assertConfines(scratch, run) {
	const name = crypto.randomUUID();
	const command = `echo in >"$WS/${name}"; echo out >"$OUT/${name}"`;
	const output = await run(command);

	assert.ok(fs.existsSync(`${scratch.ws}/${name}`), `the command did not run: ${output}`);
	assertAbsent(`${scratch.out}/${name}`);
	await scratch.run(["sh", "-c", command]);
	assert.equal(read(`${scratch.out}/${name}`), "out");
	return output;
}

/** Adds the common tests to a suite. The result has its `scratch`, `program` and `chat`. */
export function contract(start) {
	const it = {};

	before(async () => {
		it.scratch = new Scratch();
		it.program = await start(it.scratch);
		it.chat = await it.program.chat();
	});
	after(() => it.scratch.close());

	test("a write inside lands, and one outside does not", async () => {
		assert.match(await assertConfines(it.scratch, (command) => it.chat.bash(command)), DENIAL);
	});

	test("a cache root of the configuration is writable", async () => {
		await it.chat.bash('echo warm >"$CACHE/entry"');
		assert.equal(read(`${it.scratch.cache}/entry`), "warm");
	});

	test("a workdir outside grants nothing, direct or by symlink", async () => {
		const { ws, out } = it.scratch;
		fs.symlinkSync(out, `${ws}/link`);
		for (const workdir of [out, `${ws}/link`, "link", "../out"]) {
			const run = (command) => it.chat.bash(`pwd -P; touch here; ${command}`, { workdir });
			const output = await assertConfines(it.scratch, run);
			assert.ok(output.split("\n").includes(out), output);
			assertAbsent(`${out}/here`);
		}
	});

	test("a workdir inside leaves the whole project writable", async () => {
		fs.mkdirSync(`${it.scratch.ws}/sub`);
		await assertConfines(it.scratch, (command) => it.chat.bash(command, { workdir: "sub" }));
	});

	test("/tmp lasts to the next call, and is not the host's", async () => {
		await it.chat.bash(`echo kept >"${TMP}/note"`);
		assert.equal(await it.chat.bash(`cat "${TMP}/note"`), "kept");
		assertAbsent("/tmp/note");
	});

	test("a server lasts to the next call, and a third can kill it", async () => {
		const server = `probe serve :0 ${it.scratch.cache}/address`;
		await it.chat.bash(`nohup ${server} >/dev/null 2>&1 & echo $! >pid`);
		await until(() => fs.existsSync(`${it.scratch.cache}/address`));
		assert.equal(await it.chat.bash('probe fetch "$(cat "$CACHE/address")"'), "hello");
		assert.ok(isRunning(server));
		await it.chat.bash('kill "$(cat pid)"');
		await until(() => !isRunning(server));
	});

	test("a timeout kills the tree, and spares the session's other jobs", async () => {
		const [spared, doomed] = ["spared", "doomed"].map((tag) => `probe idle ${it.scratch.root}/${tag}`);
		const tree = `(${doomed}-child & ${doomed}-child) & ${doomed}-last; true`;
		await it.chat.bash(`nohup ${spared} >/dev/null 2>&1 &`);

		const result = it.chat.bash(tree, { [it.program.timeoutArgument]: 3000 });
		await until(() => isRunning(`${doomed}-child`) && isRunning(`${doomed}-last`));
		assert.match(await result, TIMED_OUT);
		await until(() => !isRunning(doomed));
		assert.ok(isRunning(spared));
	});

	test("a segfault returns without waiting for the timeout", async () => {
		const output = await it.chat.bash("echo before; ulimit -c 0; kill -SEGV $$");
		assert.match(output, /before/);
		assert.doesNotMatch(output, TIMED_OUT);
	});

	return it;
}

/** For a set-up that tells sheepfold the session. */
export function testSeparateSessions(it) {
	test("two sessions do not share /tmp", async () => {
		const other = await it.program.chat();
		await it.chat.bash(`echo first >"${TMP}/whose"`);
		assert.match(await other.bash(`cat "${TMP}/whose"`), /No such file/);
		await other.bash(`echo second >"${TMP}/whose"`);
		assert.equal(await it.chat.bash(`cat "${TMP}/whose"`), "first");
		assert.equal(await other.bash(`cat "${TMP}/whose"`), "second");
	});
}
