package discord

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/joho/godotenv"

	"clawa/home"
	"clawa/memory/store"
)

// EnvPath is where a home keeps its bot's token and intake settings.
const EnvPath = home.DiscordDir + "/bot.env"

// The keys of bot.env that the set-up dialog writes.
const (
	KeyToken  = "DISCORD_BOT_TOKEN"
	KeyPolicy = "CHANNEL_POLICY"
)

// Config is bot.env, with pi-clawa's keys and defaults.
type Config struct {
	Users, Channels []string // who may speak, and where; empty is no restriction
	Policy          string   // mentions, channels or all
	Chat            bool     // false leaves only the tools

	token               string
	loopback            string // an address that stands in for all of Discord
	defaultDM           string
	excluded, aliases   []string
	queue, recent       int
	fileBytes, allBytes int
}

// HasToken reports whether a bot is set up.
func (c Config) HasToken() bool { return c.token != "" }

// CheckToken refuses text that cannot be a token, without quoting it.
func CheckToken(token string) error {
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"'#$\`, r) }) {
		return errors.New("give the token alone, with no spaces or quotes")
	}
	return nil
}

// ReadConfig reads bot.env. A home without one has no token.
func ReadConfig(h *home.Home) (Config, error) {
	text, err := h.Store.Text(EnvPath)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Config{}, err
	}
	return parseConfig(text)
}

// parseConfig never quotes a value: any of them may be a misplaced token.
func parseConfig(text string) (Config, error) {
	parsed, err := godotenv.Unmarshal(text)
	if err != nil {
		return Config{}, fmt.Errorf("%s: every line must be KEY=value, with its quotes closed", EnvPath)
	}
	env := map[string]string{}
	var fault error
	check := func(ok bool, key, want string) {
		if !ok && fault == nil {
			fault = fmt.Errorf("%s: %s must be %s", EnvPath, key, want)
		}
	}
	for key, value := range parsed {
		_, twice := env[strings.ToUpper(key)]
		check(!twice, "each key", "spelled in one letter case")
		env[strings.ToUpper(key)] = strings.TrimSpace(value)
	}
	list := func(key string) (items []string) {
		for item := range strings.SplitSeq(env[key], ",") {
			if item = strings.TrimSpace(item); item != "" {
				items = append(items, item)
			}
		}
		return items
	}
	ids := func(key string) []string {
		check(!slices.ContainsFunc(list(key), func(id string) bool { return !isID(id) }), key, "numeric ids, with commas between")
		return list(key)
	}
	number := func(key string, least, fallback int) int {
		if env[key] == "" {
			return fallback
		}
		n, err := strconv.Atoi(env[key])
		check(err == nil && n >= least, key, fmt.Sprintf("a whole number, %d or more", least))
		return n
	}
	choice := func(key string, choices ...string) string {
		if env[key] == "" {
			return choices[0]
		}
		check(slices.Contains(choices, strings.ToLower(env[key])), key, strings.Join(choices, " or "))
		return strings.ToLower(env[key])
	}
	c := Config{
		Users: ids("ALLOWED_USER_IDS"), Channels: ids("ALLOWED_CHANNEL_IDS"), excluded: ids("EXCLUDED_CHANNEL_IDS"),
		Policy: choice(KeyPolicy, "mentions", "channels", "all"), aliases: list("TRIGGER_ALIASES"),
		Chat:  choice("DISCORD_CHAT_ENABLED", "true", "false") == "true",
		token: strings.TrimPrefix(env[KeyToken], "Bot "), loopback: env["CLAWA_DISCORD_LOOPBACK"], defaultDM: env["DEFAULT_DM_USER_ID"],
		queue: number("MAX_QUEUE", 1, 100), recent: number("RECENT_CONTEXT_MESSAGES", 0, 12),
		fileBytes: number("MAX_ATTACHMENT_BYTES", 0, 20<<20), allBytes: number("MAX_TOTAL_ATTACHMENT_BYTES", 0, 50<<20),
	}
	check(CheckToken(c.token) == nil, KeyToken, "the token alone, with no spaces")
	check(c.defaultDM == "" || isID(c.defaultDM), "DEFAULT_DM_USER_ID", "one numeric id")
	check(c.Policy != "channels" || len(c.Channels) > 0, "ALLOWED_CHANNEL_IDS", "set when the policy is channels")
	addr, _ := netip.ParseAddrPort(c.loopback)
	check(c.loopback == "" || addr.Addr().IsLoopback(), "CLAWA_DISCORD_LOOPBACK", "a loopback address and port")
	if fault != nil {
		return Config{}, fault
	}
	return c, nil
}

// SaveConfig sets keys in bot.env and keeps its other lines. It goes past the
// review ledger, which would keep a copy of the token.
func SaveConfig(h *home.Home, values map[string]string) error {
	if err := home.OwnerOnly("set up Discord"); err != nil {
		return err
	}
	file, err := h.Store.Read(EnvPath)
	if err != nil {
		return err
	}
	text, err := store.Decode(file.Data)
	if err != nil {
		return fmt.Errorf("%s: %w", EnvPath, err)
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		text = setEnv(text, key, values[key])
	}
	if _, err := parseConfig(text); err != nil {
		return err
	}
	if err := os.MkdirAll(h.Store.Abs(home.DiscordDir), 0o700); err != nil {
		return err
	}
	changes := []store.Change{{Path: EnvPath, Expect: file.Version, Data: store.Encode(text, file.Data), Mode: 0o600}}
	if ignore, err := h.Store.Read(home.DiscordDir + "/.gitignore"); err == nil && !ignore.Exists() {
		changes = slices.Insert(changes, 0, store.Change{Path: home.DiscordDir + "/.gitignore", Data: []byte("*\n")})
	}
	return h.Store.Write(changes...)
}

// setEnv replaces every line that sets key, so that an old token does not linger.
func setEnv(text, key, value string) string {
	setting := key + "=" + strings.Join(strings.Fields(value), " ") + "\n"
	if strings.Contains(text, "\r\n") {
		setting = strings.Replace(setting, "\n", "\r\n", 1)
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "export "), "=")
		if strings.EqualFold(strings.TrimSpace(name), key) {
			line, setting = setting, ""
		} else if !strings.HasSuffix(line, "\n") {
			line += "\n"
		}
		out.WriteString(line)
	}
	return out.String() + setting
}

// isID guards every id that goes into a request's path.
func isID(id string) bool {
	_, err := strconv.ParseUint(id, 10, 63)
	return err == nil
}
