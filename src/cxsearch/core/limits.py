"""Input limits, set well above normal use. They are listed in docs/configuration.md."""

PROMPT_BYTES = 2 * 2**20
YAML_BYTES = 32 * 2**20
FILE_BYTES = 256 * 2**20
REPLY_BYTES = 8 * 2**20  # a whole response body
REPLY_CHARS = 200_000  # the text of a reply
YAML_DEPTH = 64
YAML_NODES = 2_000_000
REGEX_SECONDS = 1.0  # timeout of one search with a user's pattern
