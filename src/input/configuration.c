/*
 * Configuration text to settings. inih splits a line after 199 bytes and parses the rest as a new
 * one, and joins indented lines. So it is handed only each line's head, "[section]" or "key =",
 * and the value is kept here.
 */
#include "input/configuration.h"

#include <ctype.h>
#include <ini.h>
#include <string.h>

#include "base/text.h"
#include "input/value.h"

enum { MAX_NAME = 48 };

struct parser {
	struct config *config;
	const char *next, *end;
	struct origin origin;
	const char *value;   /* of the line being parsed; NULL for a section's heading */
	const char *section; /* NULL for [sandbox] */
	bool in_heading;
	failure problem;
};

const char *config_fold(const char *name)
{
	char *folded = value_trim(memory_text(name));

	for (char *c = folded; *c; c++)
		*c = (char)(*c == '_' ? '-' : tolower((unsigned char)*c));
	return folded;
}

static failure enter_section(struct parser *parser, const char *name)
{
	parser->section = text_equal(name, "sandbox") ? NULL : name;
	if (!parser->section)
		return NULL;
	/* As a profile that nobody chooses, its rules would silently not apply. */
	if (!*name || (text_distance(name, "sandbox") <= 2 && !strpbrk(name, "-0123456789")))
		return memory_format(_("unknown section [%s]; did you mean [sandbox]?"), name);
	list_add(parser->config->profiles, name);
	return NULL;
}

static failure add_setting(struct parser *parser, const char *key)
{
	struct setting setting = { .option = options_find(key),
				   .section = parser->section,
				   .origin = parser->origin };

	if (!setting.option)
		return memory_format(_("unknown key '%s'; did you mean '%s'?"), key,
				     options_nearest(key, true));
	if (setting.option->not_a_key)
		return memory_format(_("'%s' can only be given on the command line"), key);
	TRY(value_read(&setting, parser->value, parser->config->home));
	list_add(parser->config->settings, setting);
	return NULL;
}

static int handle(void *user, const char *section, const char *key, const char *unused)
{
	struct parser *parser = user;

	(void)unused;
	parser->problem = parser->value ? add_setting(parser, config_fold(key))
					: enter_section(parser, config_fold(section));
	return 1;
}

/* The next line that is neither blank nor a comment. LF, CRLF and CR all end one. */
static char *next_line(struct parser *parser)
{
	while (parser->next < parser->end) {
		const char *start = value_skip_blanks(parser->next);
		const char *stop = start + strcspn(start, "\r\n");

		parser->origin.line++;
		parser->next = stop + 1 + (stop[0] == '\r' && stop[1] == '\n');
		if (stop < parser->end && !*stop) {
			parser->problem = _("a NUL byte; save the file as UTF-8, not UTF-16");
			return NULL;
		}
		if (stop == start || *start == ';' || *start == '#')
			continue;
		if (stop - start <= MAX_CONFIG_LINE)
			return memory_copy(start, (size_t)(stop - start));
		parser->problem = memory_format(_("a line longer than %d bytes"), MAX_CONFIG_LINE);
		return NULL;
	}
	return NULL;
}

/* Cuts the line after its head. */
static failure split(struct parser *parser, char *line)
{
	bool heading = *line == '[';
	char *mark = strpbrk(line, heading ? "];" : "=:;");

	if (!mark || *mark == ';')
		return heading ? _("a section's name must end with ']'")
			       : _("expected 'key = value' or '[section]'");

	const char *rest = value_skip_blanks(mark + 1);
	char kept = *mark;

	if (heading && *rest && *rest != ';' && *rest != '#')
		return _("only a comment may follow a section's name");
	parser->value = heading ? NULL : memory_text(rest);
	parser->in_heading = heading;
	*mark = '\0';
	mark = line + strlen(value_trim(line));
	if (mark - line > MAX_NAME)
		return memory_format(_("a name longer than %d bytes"), MAX_NAME);
	mark[0] = kept;
	mark[1] = '\0';
	return NULL;
}

static char *read_head(char *buffer, int size, void *user)
{
	struct parser *parser = user;
	const char *head = "=";

	if (parser->problem)
		return NULL;
	/* inih reports only keys, so a made-up one after each heading reveals empty sections. */
	if (parser->in_heading) {
		parser->in_heading = false;
	} else {
		char *line = next_line(parser);

		if (!line || (parser->problem = split(parser, line)))
			return NULL;
		head = line;
	}
	return memccpy(buffer, head, '\0', (size_t)size) ? buffer : NULL;
}

failure config_parse(struct config *config, const char *text, size_t length, struct origin origin)
{
	struct parser parser = { config, text, text + length, .origin = origin };

	if (ini_parse_stream(read_head, &parser, handle, &parser) && !parser.problem)
		parser.problem = _("expected 'key = value' or '[section]'");
	if (parser.problem)
		return memory_join(policy_describe(&parser.origin), ": ", parser.problem);
	return NULL;
}
