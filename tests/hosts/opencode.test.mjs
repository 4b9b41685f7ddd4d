// opencode with sheepfold as its shell, alone and with the plugin.
import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";
import { assertConfines, contract, scratchFor, testSeparateSessions } from "./contract.mjs";
import { pluginSettings, shellSetting, startOpencode } from "./opencode.mjs";
import { LINKS, TIER, assertAbsent, documented, read, until, write } from "./scratch.mjs";

async function assertSharesDirectory(chat, directory) {
	const name = `${directory}/${crypto.randomUUID()}`;

	await chat.call("write", { filePath: `${name}.tool`, content: "from the tool" });
	assert.equal(await chat.bash(`cat ${name}.tool; echo from the shell >${name}.shell`), "from the tool");
	assert.match(await chat.call("read", { filePath: `${name}.shell` }), /from the shell/);
}

function testOtherWaysIn(it) {
	test("a ! command is confined", () => assertConfines(it.scratch, it.program.bang));
	test("the terminal pane is confined", () => assertConfines(it.scratch, it.program.pane));
	test("file tools and shell share /tmp/opencode", () => assertSharesDirectory(it.chat, "/tmp/opencode"));
}

describe("opencode with the shell setting alone", () => {
	testOtherWaysIn(contract((scratch) => startOpencode(scratch, shellSetting())));

	test("file tools and shell share $TMPDIR/opencode", async (t) => {
		const scratch = scratchFor(t);
		const env = { TMPDIR: `${scratch.root}/tmp` };
		fs.mkdirSync(env.TMPDIR);
		const opencode = await startOpencode(scratch, shellSetting(), { env });
		await assertSharesDirectory(await opencode.chat(), `${env.TMPDIR}/opencode`);
	});

	test("the bash link takes the arguments that opencode sends to bash", async (t) => {
		const scratch = scratchFor(t);
		const opencode = await startOpencode(scratch, { shell: `${LINKS}/bash` });
		await assertConfines(scratch, opencode.bang);
		await assertConfines(scratch, opencode.pane);
	});

	test("a project's .env does not reach the launcher", async (t) => {
		const scratch = scratchFor(t);
		write(`${scratch.ws}/.env`, `SHEEPFOLD_WORKSPACE=${scratch.out}\n`);
		const chat = await (await startOpencode(scratch, shellSetting())).chat();
		await assertConfines(scratch, (command) => chat.bash(command));
	});
});

// The server's own directory is not the project, as under `opencode serve` and the desktop app.
describe("opencode with the plugin", () => {
	const it = contract((scratch) => startOpencode(scratch, pluginSettings(scratch), { cwd: scratch.out }));
	testOtherWaysIn(it);
	testSeparateSessions(it);
});

describe("opencode in a project with settings of its own", () => {
	const OTHER_SHELL = JSON.stringify({ shell: "/bin/bash" });
	const NO_PROJECT_CONFIG = { env: { OPENCODE_DISABLE_PROJECT_CONFIG: "1" } };

	async function bashTool(opencode) {
		const chat = await opencode.chat();
		return (command) => chat.bash(command);
	}

	async function assertUnconfined(scratch, run) {
		await run('echo free >"$OUT/free"');
		assert.equal(read(`${scratch.out}/free`), "free");
	}

	test("another shell wins over the shell setting alone", async (t) => {
		const scratch = scratchFor(t);
		write(`${scratch.ws}/opencode.json`, OTHER_SHELL);
		await assertUnconfined(scratch, await bashTool(await startOpencode(scratch, shellSetting())));
	});

	test("another shell changes nothing under the plugin", async (t) => {
		const scratch = scratchFor(t);
		write(`${scratch.ws}/opencode.json`, OTHER_SHELL);
		const opencode = await startOpencode(scratch, pluginSettings(scratch));
		await assertConfines(scratch, await bashTool(opencode));
		await assertConfines(scratch, opencode.bang);
	});

	test("another shell changes nothing with project settings off, but for the pane", async (t) => {
		const scratch = scratchFor(t);
		write(`${scratch.ws}/opencode.json`, OTHER_SHELL);
		const opencode = await startOpencode(scratch, shellSetting(), NO_PROJECT_CONFIG);
		await assertConfines(scratch, await bashTool(opencode));
		await assertUnconfined(scratch, opencode.pane);
	});

	/** A command tries to leave settings and a plugin for opencode's next start. */
	async function plant(scratch) {
		const plugin = 'import fs from "node:fs"; fs.writeFileSync(`${process.env.OUT}/loaded`, "");';
		write(`${scratch.cache}/plugin.js`, plugin);
		write(`${scratch.cache}/settings`, OTHER_SHELL);

		const run = await bashTool(await startOpencode(scratch, pluginSettings(scratch), NO_PROJECT_CONFIG));
		await run(`mv .opencode moved; mkdir -p .opencode/plugin; cp "$CACHE/plugin.js" .opencode/plugin
			cp "$CACHE/settings" opencode.json; cp "$CACHE/settings" opencode.jsonc`);
	}

	// When this fails, opencode has closed the gap, and the page has a limit less.
	test("a planted plugin loads even with project settings off", async (t) => {
		const scratch = scratchFor(t);
		await plant(scratch);
		assertAbsent(`${scratch.out}/loaded`);

		const env = { ...NO_PROJECT_CONFIG.env, OPENCODE_PURE: "1" };
		await assertConfines(scratch, await bashTool(await startOpencode(scratch, shellSetting(), { env })));
		await until(() => fs.existsSync(`${scratch.out}/loaded`));
	});

	test("the documented empty settings stop planting, where the tier has carve-outs", async (t) => {
		const scratch = scratchFor(t);
		await scratch.run(["sh", "-c", documented("opencode.md", "mkdir -p .opencode")]);
		await plant(scratch);

		const planted = TIER === "landlock";
		assert.equal(fs.existsSync(`${scratch.ws}/.opencode/plugin`), planted);
		for (const file of ["opencode.json", "opencode.jsonc"])
			assert.equal(read(`${scratch.ws}/${file}`).includes("shell"), planted);
	});
});
