// A scratch tree and environment for one program, and what the tests need to look at it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";

const { SHEEPFOLD_TEST_STAGE: stage, SHEEPFOLD_TEST_PATIENCE: patience = 300 } = process.env;

export const TIER = process.env.SHEEPFOLD_TEST_VARIANT;
export const BIN = `${stage}/bin`;
export const LINKS = `${stage}/links`;
export const MODULES = `${import.meta.dirname}/node_modules`;

export function read(file) {
	return fs.readFileSync(file, "utf8").trim();
}

export function write(file, content, mode = 0o644) {
	fs.mkdirSync(path.dirname(file), { recursive: true });
	fs.writeFileSync(file, content, { mode });
}

export function assertAbsent(file) {
	assert.ok(!fs.existsSync(file), `${file} exists`);
}

/** The first code block of a docs page that contains `text`, with the programs under test in it. */
export function documented(page, text) {
	const blocks = read(`${import.meta.dirname}/${page}`).matchAll(/^```\w*\n(.*?)^```/gms);
	const block = [...blocks].map((match) => match[1]).find((code) => code.includes(text));
	assert.ok(block, `${page} has no example with ${text}`);
	return block.replaceAll("/usr/local/libexec/sheepfold", LINKS).replaceAll("/usr/local/bin", BIN);
}

export async function until(condition) {
	for (const end = Date.now() + patience * 1000; !(await condition()); await pause(20))
		assert.ok(Date.now() < end, `never: ${condition}`);
}

export function isRunning(commandLine) {
	return fs.readdirSync("/proc").some((entry) => {
		try {
			return read(`/proc/${entry}/cmdline`).replaceAll("\0", " ").startsWith(commandLine);
		} catch {
			return false;
		}
	});
}

/** Commands know `ws`, `out` and `cache` as $WS, $OUT and $CACHE. */
export class Scratch {
	#children = [];

	constructor() {
		this.root = fs.mkdtempSync(`${stage}/hosts.`);
		this.ws = `${this.root}/my project 项目`;
		this.out = `${this.root}/out`;
		this.cache = `${this.root}/cache`;
		this.home = `${this.root}/home`;
		this.config = `${this.home}/.config/sheepfold/config.ini`;
		this.env = {
			PATH: `${BIN}:/usr/bin:/bin`,
			HOME: this.home,
			WS: this.ws,
			OUT: this.out,
			CACHE: this.cache,
		};
		for (const directory of [this.ws, this.out, this.cache]) fs.mkdirSync(directory);
		write(
			this.config,
			`[sandbox]\nstate-dir = ${this.root}/state\ntier = ${TIER}\ncache = ${this.cache}\n`,
		);
	}

	/** Starts an unconfined program, whose output gathers in `log`. */
	start([program, ...args], { cwd = this.ws, env = {} } = {}) {
		const stdio = ["ignore", "pipe", "pipe"];
		const child = spawn(program, args, { cwd, env: { ...this.env, ...env }, stdio });
		child.log = "";
		for (const stream of [child.stdout, child.stderr])
			stream.setEncoding("utf8").on("data", (text) => (child.log += text));
		child.ended = once(child, "exit");
		this.#children.push(child);
		return child;
	}

	async run(argv, options) {
		const child = this.start(argv, options);
		const [status] = await once(child, "close");
		assert.equal(status, 0, child.log);
		return child.log.trim();
	}

	/** Sessions end with the PID namespace, and the tree goes with the stage. */
	async close() {
		for (const child of this.#children) child.kill("SIGKILL");
		await Promise.all(this.#children.map((child) => child.ended));
	}
}
