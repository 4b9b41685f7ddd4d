# Turns each literal display of the manual's pages into a row for examples.c.

function literal(text) {
	gsub(/\\e/, "\\\\\\\\", text)
	gsub(/"/, "\\\"", text)
	return text "\\n"
}

/^\.Bd -literal/ { inside = 1; line = FNR; script = text = ""; next }
/^\.Ed/ && inside {
	inside = 0
	page = FILENAME
	sub(/.*\//, "", page)
	printf "{ \"%s\", %d, \"%s\", \"%s\" },\n", page, line, script, text
}
inside && /^[$>] / { script = script literal(substr($0, 3)); next }
inside { text = text literal($0) }
