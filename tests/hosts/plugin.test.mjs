// What the opencode plugin adds to the shell setting.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, describe, test } from "node:test";
import { MARKER, assertConfines, scratchFor } from "./contract.mjs";
import { pluginSettings, startOpencode } from "./opencode.mjs";
import { BIN, Scratch, assertAbsent, isRunning, until } from "./scratch.mjs";

const count = (text, part) => text.split(part).length - 1;

describe("the plugin, loaded twice", () => {
	let scratch, opencode, chat;

	function printPolicy(form, session) {
		const argv = ["sheepfold", `--session=${session}`, `--print-policy=${form}`];
		return scratch.run(argv, { env: { OPENCODE_PID: "1" } });
	}

	before(async () => {
		scratch = new Scratch();
		const settings = pluginSettings(scratch);
		fs.cpSync(`${scratch.root}/opencode`, `${scratch.home}/.config/opencode/plugin`, { recursive: true });
		opencode = await startOpencode(scratch, settings);
		chat = await opencode.chat();
	});
	after(() => scratch.close());

	test("gives the model the policy, once", async () => {
		const context = await chat.context();
		const prompt = await printPolicy("prompt", chat.id);
		assert.ok(prompt.includes(scratch.cache), prompt);
		assert.equal(count(context, prompt), 1, context.slice(-3000));
	});

	test("runs one launcher around the shell", async () => {
		assert.equal((await opencode.api("GET", "/config")).shell, `${BIN}/sheepfold-sh`);
		const filters = "grep Seccomp_filters /proc/self/status";
		assert.equal(await chat.bash(filters), await scratch.run(["sheepfold", "sh", "-c", filters]));
	});

	test("marks a refused command, once", async () => {
		const output = await assertConfines(scratch, (command) => chat.bash(command));
		assert.ok(output.endsWith(`\n${MARKER}`), output);
		assert.equal(count(output, MARKER), 1);
	});

	test("marks no other command", async () => {
		assert.equal(await chat.bash("echo broken; exit 3"), "broken");
		assert.equal(await chat.bash("echo Permission denied"), "Permission denied");
	});

	test("ends a session that opencode deletes, and no other", async () => {
		const doomed = await opencode.chat();
		const job = ({ id }) => `probe idle ${id}`;
		for (const each of [chat, doomed]) {
			await each.bash(`nohup ${job(each)} >/dev/null 2>&1 &`);
			await until(() => isRunning(job(each)));
		}
		const { tmp } = JSON.parse(await printPolicy("json", doomed.id));
		assert.ok(fs.existsSync(tmp));

		await doomed.finish();
		await opencode.api("DELETE", `/session/${doomed.id}`);
		await until(() => !isRunning(job(doomed)) && !fs.existsSync(tmp));
		assert.ok(isRunning(job(chat)));
	});
});

describe("the plugin names the mode", () => {
	test("when it is read-only", async (t) => {
		const scratch = scratchFor(t);
		const env = { SHEEPFOLD_MODE: "read-only" };
		const chat = await (await startOpencode(scratch, pluginSettings(scratch), { env })).chat();
		assert.match(await chat.bash("touch new"), /\[sandbox: file access denied under read-only mode]$/);
		assertAbsent(`${scratch.ws}/new`);
	});
});

describe("the plugin refuses every command", () => {
	async function assertRefuses(scratch, opencode, chat, cause) {
		const command = 'touch "$CACHE/ran"';
		const output = await chat.bash(command);

		assert.match(output, /Commands are refused/);
		assert.match(output, cause);
		await assert.rejects(opencode.bang(command));
		await assert.rejects(opencode.pane(command));
		assertAbsent(`${scratch.cache}/ran`);
	}

	async function assertStub(scratch, opencode, cause) {
		assert.match((await opencode.api("GET", "/config")).shell, /false$/);
		await assertRefuses(scratch, opencode, await opencode.chat(), cause);
	}

	test("when sheepfold is missing", async (t) => {
		const scratch = scratchFor(t);
		const opencode = await startOpencode(scratch, pluginSettings(scratch, `${scratch.root}/absent`));
		await assertStub(scratch, opencode, /absent\/sheepfold-sh is missing/);
	});

	test("when --check fails", async (t) => {
		const scratch = scratchFor(t);
		fs.appendFileSync(scratch.config, "no-such-key = 1\n");
		await assertStub(scratch, await startOpencode(scratch, pluginSettings(scratch)), /no-such-key/);
	});

	test("when the project is the home directory", async (t) => {
		const scratch = scratchFor(t);
		const opencode = await startOpencode(scratch, pluginSettings(scratch), { directory: scratch.home });
		await assertStub(scratch, opencode, /workspace/);
	});

	test("once sheepfold has been removed", async (t) => {
		const scratch = scratchFor(t);
		const bindir = `${scratch.root}/bin`;
		fs.symlinkSync(BIN, bindir);
		const opencode = await startOpencode(scratch, pluginSettings(scratch, bindir));
		const chat = await opencode.chat();
		await assertConfines(scratch, (command) => chat.bash(command));
		fs.unlinkSync(bindir);
		await assertRefuses(scratch, opencode, chat, /is missing/);
	});
});
