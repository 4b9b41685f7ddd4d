// Drives the dsh command line: each chat is one headless run, and so one session.
import { startModel } from "./model.mjs";
import { MODULES, documented, write } from "./scratch.mjs";

export function runnerPatch() {
	return documented("dsh.md", "runnerCommand");
}

export async function startDsh(scratch, patch, env = {}) {
	const model = await startModel();
	const offline = { DEEPSEEK_BASE_URL: model.url, DEEPSEEK_API_KEY: "none", DSH_TELEMETRY_DISABLED: "1" };
	const dsh = [process.execPath, `${MODULES}/@deepseek-ai/dsh/lib/bin.js`, "--profile", "headless"];

	if (patch) write(`${scratch.home}/.dsh/cordis.patch.yml`, patch);
	return {
		timeoutArgument: "timeoutMs",

		async chat() {
			const chat = model.newChat();
			const run = scratch.start([...dsh, chat.task], { env: { ...offline, ...env } });
			run.ended.then(() => chat.abandon(run.log));
			return chat;
		},
	};
}
