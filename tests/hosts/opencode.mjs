// Drives `opencode serve` as its own interface does.
import assert from "node:assert/strict";
import { once } from "node:events";
import { startModel } from "./model.mjs";
import { BIN, MODULES, documented, read, until, write } from "./scratch.mjs";

const OFFLINE = {
	npm_config_offline: "true",
	OPENCODE_DISABLE_AUTOUPDATE: "1",
	OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
	OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
	OPENCODE_DISABLE_MODELS_FETCH: "1",
};

export function shellSetting() {
	return JSON.parse(documented("opencode.md", '"shell"'));
}

/** Installs the plugin for a launcher in `bindir`, and returns the settings that load it. */
export function pluginSettings(scratch, bindir = BIN) {
	const source = read(`${import.meta.dirname}/sheepfold.js`);
	const settings = documented("opencode.md", '"plugin"');

	write(`${scratch.root}/opencode/sheepfold.js`, source.replace("@bindir@", bindir));
	return JSON.parse(settings.replace("/usr/local/share/sheepfold", scratch.root));
}

function configure(scratch, model, settings) {
	const mock = {
		npm: "@ai-sdk/openai-compatible",
		options: { baseURL: model.url },
		models: { model: { tool_call: true } },
	};
	const config = { model: "mock/model", provider: { mock }, share: "disabled", permission: "allow" };

	write(`${scratch.home}/.config/opencode/opencode.json`, JSON.stringify({ ...config, ...settings }));
}

/** The server starts in `cwd`, and serves the project in `directory`. */
export async function startOpencode(scratch, settings, { cwd, env, directory = scratch.ws } = {}) {
	const model = await startModel();
	configure(scratch, model, settings);

	const program = `${MODULES}/opencode-linux-x64/bin/opencode`;
	const server = scratch.start([program, "serve", "--port=0"], { cwd, env: { ...OFFLINE, ...env } });
	const address = () => server.log.match(/http:\/\/(127\.0\.0\.1:\d+)\s/)?.[1];
	await until(() => address() || server.exitCode !== null);
	assert.ok(address(), server.log);

	const url = (route) => `${address()}${route}?${new URLSearchParams({ directory })}`;
	async function api(method, route, body) {
		const headers = { "content-type": "application/json" };
		const response = await fetch(`http://${url(route)}`, { method, headers, body: JSON.stringify(body) });
		const text = await response.text();
		assert.ok(response.ok, `${route}: ${text}`);
		return JSON.parse(text);
	}

	return {
		api,
		timeoutArgument: "timeout",

		async chat() {
			const chat = model.newChat();
			chat.id = (await api("POST", "/session", {})).id;
			api("POST", `/session/${chat.id}/message`, { parts: [{ type: "text", text: chat.task }] })
				.then(JSON.stringify, String)
				.then((reason) => chat.abandon(reason));
			return chat;
		},

		/** A command that the user types after `!`. */
		async bang(command) {
			const { id } = await api("POST", "/session", {});
			const { parts } = await api("POST", `/session/${id}/shell`, { agent: "build", command });
			return parts[0].state.output;
		},

		/** Types a line into a new terminal pane, and waits for its shell to exit. */
		async pane(line) {
			const { id } = await api("POST", "/pty", {});
			const socket = new WebSocket(`ws://${url(`/pty/${id}/connect`)}`);
			await once(socket, "open");
			socket.send(`${line}; exit\n`);
			await until(async () => !(await api("GET", "/pty")).some((pty) => pty.id === id));
			socket.close();
		},
	};
}
