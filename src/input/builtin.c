/* The compiled-in configuration. It is read at every launch, and known to be tidy. */
#include <string.h>

#include "base/text.h"
#include "input/configuration.h"
#include "input/expand.h"

failure config_load(struct config *config, const char *lines, struct origin origin)
{
	const char *section = NULL;

	for (const char *line = lines; *line != '\n'; line += strlen(line) + 1) {
		struct expansion value;

		origin.line++;
		if (*line == '[') {
			section = text_equal(line, "[sandbox") ? NULL : line + 1;
			if (section)
				list_add(config->profiles, section);
		} else if (*line) {
			const struct option *option = options_find(line);

			line += strlen(line) + 1;
			TRY(expand(line, config->home, &value));
			list_add(config->settings,
				 (struct setting){ option, value.unset ? line : value.text, section,
						   value.unset, origin });
		}
	}
	return NULL;
}
