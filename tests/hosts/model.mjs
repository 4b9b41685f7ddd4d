// A chat-completions server on loopback whose every tool call is dictated by a test.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import { json } from "node:stream/consumers";

function answer(response, delta, reason) {
	const chunk = (choice) => `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`;
	response.writeHead(200, { "content-type": "text/event-stream" });
	response.write(chunk({ delta: { role: "assistant", ...delta } }));
	response.end(`${chunk({ delta: {}, finish_reason: reason })}data: [DONE]\n\n`);
}

function textOf({ content }) {
	return Array.isArray(content) ? content.map((part) => part.text).join("\n") : (content ?? "");
}

/** One agent session. Its program is given `task`, by which the model knows its requests. */
class Chat {
	task = randomUUID();
	#request = Promise.withResolvers();

	receive(messages, response) {
		this.#request.resolve({ messages, response });
	}

	/** Fails whoever waits for the program's next request. */
	abandon(reason) {
		this.#request.promise.catch(() => {});
		this.#request.reject(new Error(`the program left the chat: ${reason}`));
	}

	/** All the text that the model has been given. */
	async context() {
		return (await this.#request.promise).messages.map(textOf).join("\n");
	}

	/** Calls a tool, and returns the result as the model is shown it. */
	async call(name, args) {
		const { response } = await this.#request.promise;
		const id = `call_${randomUUID()}`;
		const call = { index: 0, id, type: "function", function: { name, arguments: JSON.stringify(args) } };

		this.#request = Promise.withResolvers();
		answer(response, { tool_calls: [call] }, "tool_calls");
		const { messages } = await this.#request.promise;
		return textOf(messages.find((message) => message.tool_call_id === id)).trim();
	}

	bash(command, args = {}) {
		return this.call("bash", { command, description: "Run a test command", ...args });
	}

	async finish() {
		answer((await this.#request.promise).response, { content: "Done." }, "stop");
	}
}

export async function startModel() {
	const chats = [];
	const server = http.createServer(async (request, response) => {
		const { messages, tools } = await json(request);
		const chat = chats.find(({ task }) => messages.some((message) => textOf(message).includes(task)));
		// A request without tools asks for a title.
		if (chat && tools?.length) chat.receive(messages, response);
		else answer(response, { content: "Test" }, "stop");
	});

	await once(server.listen(0, "127.0.0.1").unref(), "listening");
	return {
		url: `http://127.0.0.1:${server.address().port}`,
		newChat: () => chats[chats.push(new Chat()) - 1],
	};
}
