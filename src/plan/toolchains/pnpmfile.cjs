// pnpm refuses to change a node_modules whose record names another store than its own. sheepfold
// has a confined pnpm load this file, which makes the record name the private store while pnpm
// installs, and the host's afterwards. It exports no hooks: those would change the lock file.
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

const INSTALLS =
	/^(add|i|install|it|install-test|up|update|upgrade|rm|remove|un|uni|uninstall|ln|link|unlink|dedupe|prune|fetch|rb|rebuild|approve-builds|patch-commit|patch-remove)$/;
const RECORD = /^(\s*"?storeDir"?: )(['"]?)(.*)(\/v\d+\2,?)$/m;
const PRIVATE = path.join(__dirname, "store");
const LAST_SEEN = path.join(__dirname, "host-store");
const BORROWER = path.join(__dirname, "borrower");

/** @param {string} file */
function read(file) {
	try {
		return fs.readFileSync(file, "utf8");
	} catch {
		return "";
	}
}

/**
 * Changes the store in the record of the project that holds the directory.
 * @param {string} directory
 * @param {(store: string) => string} change
 */
function rewrite(directory, change) {
	const file = path.join(directory, "node_modules/.modules.yaml");
	const before = read(file);
	if (!before && directory !== "/") return rewrite(path.dirname(directory), change);
	const after = before.replace(
		RECORD,
		(_, key, quote, store, version) => key + quote + change(store) + version,
	);
	if (after === before) return;
	try {
		fs.writeFileSync(`${file}.${process.pid}`, after);
		fs.renameSync(`${file}.${process.pid}`, file);
	} catch {
		// A project outside the workspace, which pnpm could not change either.
	}
}

/** @param {string} directory */
function borrow(directory) {
	rewrite(directory, (store) => {
		if (store !== PRIVATE) fs.writeFileSync(LAST_SEEN, store);
		return PRIVATE;
	});
}

/** @param {string} directory */
function giveBack(directory) {
	const host = read(LAST_SEEN) || process.env.SHEEPFOLD_PNPM_STORE;
	rewrite(directory, (store) => (store === PRIVATE && host ? host : store));
}

/**
 * The next pnpm may have begun before the last one's end was noticed.
 * @param {string} directory
 */
function isBorrowed(directory) {
	const [pid, borrowed] = read(BORROWER).split("\0");
	return borrowed === directory && read(`/proc/${pid}/cmdline`).includes("pnpm");
}

/**
 * @param {string} pid
 * @param {string} directory
 */
function giveBackAfter(pid, directory) {
	if (read(`/proc/${pid}/cmdline`)) setTimeout(giveBackAfter, 5, pid, directory);
	else if (!isBorrowed(directory)) giveBack(directory);
}

function start() {
	// From version 12, pnpm is a native program that runs this file in a child, and kills that.
	const pid = String(process.argv[1] ? process.pid : process.ppid);
	const words = read(`/proc/${pid}/cmdline`).split(/[\0=]/);
	const option = words.findIndex((word) => word === "-C" || word === "--dir");
	const cwd = fs.readlinkSync(`/proc/${pid}/cwd`);
	const directory = path.resolve(cwd, option < 0 ? "." : words[option + 1]);
	const store = process.env.pnpm_config_store_dir;

	if (store !== PRIVATE || words.includes("--store-dir")) return;
	if (!words.some((word) => INSTALLS.test(word))) return;
	fs.writeFileSync(BORROWER, `${pid}\0${directory}`);
	borrow(directory);
	if (process.argv[1]) {
		process.on("exit", () => giveBack(directory));
	} else {
		const watcher = [__filename, pid, directory];
		spawn(process.execPath, watcher, { detached: true, stdio: "ignore" }).unref();
	}
}

if (require.main === module) giveBackAfter(process.argv[2], process.argv[3]);
else start();
