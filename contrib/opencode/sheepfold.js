/**
 * An opencode plugin that keeps every shell command inside sheepfold.
 *
 * opencode ignores a plugin that throws while loading, and runs plain bash when `shell` names a
 * missing file. So nothing here fails before the hooks are in place, and they do the refusing.
 */
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { promisify } from "node:util";

/** @import { Config, Plugin } from "@opencode-ai/plugin" */
/** @typedef {{ mode: string, workspace: string }} Policy */

// Fixed when installing: PATH may lead into a workspace.
const BINDIR = "@bindir@";
const LAUNCHER = `${BINDIR}/sheepfold`;
const SHELL = `${BINDIR}/sheepfold-sh`;
const REFUSING_SHELL = existsSync("/bin/false") ? "/bin/false" : "false";
const DENIAL = /read-only file system|permission denied/i;

/**
 * @param {string} directory
 * @param {string[]} options
 * @returns {Promise<string>} what the launcher printed
 */
async function ask(directory, ...options) {
	const { stdout } = await promisify(execFile)(LAUNCHER, options, { cwd: directory });
	return stdout.trim();
}

/**
 * The directory is not passed as --workspace, which would let $HOME be one. It is not opencode's
 * `worktree` either, because a command can move that by making a repository.
 *
 * @param {string} directory
 * @returns {Promise<Policy | Error>} the project's policy, or why it has none
 */
async function probe(directory) {
	try {
		if (!existsSync(SHELL)) throw new Error(`${SHELL} is missing`);
		await ask(directory, "--check");
		return JSON.parse(await ask(directory, "--print-policy=json"));
	} catch (error) {
		const { stderr, message } = /** @type {Error & { stderr?: string }} */ (error);
		return refusal(stderr?.trim() || message.trim());
	}
}

/** @param {string} cause */
function refusal(cause) {
	return new Error(`Commands are refused, because sheepfold cannot confine them: ${cause}`);
}

/** @type {Plugin} */
async function server({ directory }) {
	const policy = await probe(directory);

	return {
		/** @param {Config & { shell?: string }} config */
		async config(config) {
			config.shell = policy instanceof Error ? REFUSING_SHELL : SHELL;
		},

		async "shell.env"({ sessionID }, { env }) {
			if (policy instanceof Error) throw policy;
			if (!existsSync(SHELL)) throw refusal(`${SHELL} is missing`);
			env.SHEEPFOLD_WORKSPACE = policy.workspace;
			if (sessionID) env.SHEEPFOLD_SESSION = sessionID;
		},

		async "experimental.chat.system.transform"({ sessionID }, { system }) {
			if (policy instanceof Error) return;
			const session = sessionID ? [`--session=${sessionID}`] : [];
			// The chat goes on without it; the next command reports what is wrong.
			const text = await ask(directory, ...session, "--print-policy=prompt").catch(() => "");
			if (text && !system.includes(text)) system.push(text);
		},

		async "tool.execute.after"({ tool }, result) {
			if (policy instanceof Error || policy.mode === "danger-full-access") return;
			if (tool !== "bash" || !result.metadata?.exit || !DENIAL.test(result.output)) return;
			const marker = `[sandbox: file access denied under ${policy.mode} mode]`;
			if (!result.output.endsWith(marker)) result.output = `${result.output.trimEnd()}\n${marker}`;
		},

		async event({ event }) {
			if (policy instanceof Error || event.type !== "session.deleted") return;
			// On failure the session is left to expire.
			await ask(directory, `--session=${event.properties.info.id}`, "--end-session").catch(() => "");
		},
	};
}

export default { id: "sheepfold", server };
