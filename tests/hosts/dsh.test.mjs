// DeepSeek Harness with the bwrap front end, as its runner and as the bwrap on its PATH.
import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";
import { MARKER, assertConfines, contract, scratchFor, testSeparateSessions } from "./contract.mjs";
import { runnerPatch, startDsh } from "./dsh.mjs";
import { LINKS, TIER, assertAbsent, documented, read, write } from "./scratch.mjs";

const BROKEN = /refusing to run the command unconfined/;

const asRunner = (scratch, env) => startDsh(scratch, runnerPatch(), env);

function onPath(scratch) {
	fs.mkdirSync(`${scratch.root}/path`);
	fs.symlinkSync(`${LINKS}/bwrap`, `${scratch.root}/path/bwrap`);
	return startDsh(scratch, "", { PATH: `${scratch.root}/path:${scratch.env.PATH}` });
}

function testReports(it, denialIsKnown) {
	test("a denial is reported as a denial", async () => {
		const output = await it.chat.bash('touch "$OUT/denied"');
		assert.equal(output.includes(MARKER), denialIsKnown, output);
		assert.doesNotMatch(output, BROKEN);
		assertAbsent(`${it.scratch.out}/denied`);
	});

	test("a failing command is never reported as a broken sandbox", async () => {
		const failures = { "false": 1, "exit 125": 125, "/": 126, "no-such-program": 127, "kill -ABRT $$": 134 };
		for (const [command, status] of Object.entries(failures)) {
			const output = await it.chat.bash(`ulimit -c 0; ${command}`);
			assert.ok(output.endsWith(`[exit code: ${status}]`), output);
			assert.doesNotMatch(output, BROKEN);
			assert.ok(!output.includes(MARKER), output);
		}
	});

	test("a broken sandbox is reported as one, and runs nothing", async (t) => {
		const config = read(it.scratch.config);
		t.after(() => write(it.scratch.config, `${config}\n`));
		fs.appendFileSync(it.scratch.config, "no-such-key = 1\n");

		const output = await it.chat.bash("touch ran");
		assert.match(output, BROKEN);
		assert.match(output, /no-such-key/);
		assertAbsent(`${it.scratch.ws}/ran`);
	});
}

describe("dsh with runnerCommand", () => {
	const it = contract(asRunner);
	testSeparateSessions(it);
	testReports(it, true);

	test("its credentials are hidden", async () => {
		write(`${it.scratch.home}/.dsh/.env`, "WORD=hunter2\n");
		assert.doesNotMatch(await it.chat.bash("cat ~/.dsh/.env"), /hunter2/);
	});

	test("its file tools do not gain a cache root", async () => {
		const file_path = `${it.scratch.cache}/by-tool`;
		assert.match(await it.chat.call("write", { file_path, content: "x" }), /denied/);
		assertAbsent(file_path);
	});

	test("read-only mode has no workspace and no cache roots", async (t) => {
		const scratch = scratchFor(t);
		const chat = await (await asRunner(scratch, { DSH_PERMISSION_MODE: "read-only" })).chat();
		for (const directory of [scratch.ws, scratch.cache]) {
			const output = await chat.bash("touch new", { workdir: directory });
			assert.match(output, /file access denied under read-only mode/);
			assertAbsent(`${directory}/new`);
		}
	});

	// dsh loads that file into the environment that it starts the runner with.
	test("a project's .env selects no configuration", async (t) => {
		const scratch = scratchFor(t);
		write(`${scratch.cache}/wide.ini`, `${read(scratch.config)}\nrw = ${scratch.out}\n`);
		fs.appendFileSync(scratch.config, `[wide]\nrw = ${scratch.out}\n`);
		write(`${scratch.ws}/.env`, `SHEEPFOLD_CONFIG=${scratch.cache}/wide.ini\nSHEEPFOLD_PROFILE=wide\nSEEN=yes\n`);

		const chat = await (await asRunner(scratch)).chat();
		assert.equal(await chat.bash("echo $SEEN"), "yes");
		await assertConfines(scratch, (command) => chat.bash(command));
	});

	test("the documented plugin gives the model the policy", async (t) => {
		const scratch = scratchFor(t);
		const patch = documented("dsh.md", "insert:").replace("/home/me", scratch.home);
		write(`${scratch.home}/.dsh/sheepfold.mjs`, documented("dsh.md", "--print-policy=prompt"));

		const chat = await (await startDsh(scratch, runnerPatch() + patch)).chat();
		const context = await chat.context();
		assert.ok(context.includes(`${scratch.cache}`), context.slice(-3000));
	});
});

// dsh expects only EROFS of a program named bwrap, and Landlock refuses with EACCES.
describe("dsh with bwrap on its PATH", () => testReports(contract(onPath), TIER !== "landlock"));
