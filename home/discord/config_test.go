package discord

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/hometest"
)

func TestConfigAsPeopleSaveIt(t *testing.T) {
	want, err := parseConfig("DISCORD_BOT_TOKEN=abc\nALLOWED_USER_IDS=1,2\nCHANNEL_POLICY=all\n")
	if err != nil || want.token != "abc" || len(want.Users) != 2 {
		t.Fatal(want, err)
	}
	h := hometest.New(t, hometest.Files{EnvPath: "\ufeff# bot\r\nexport discord_bot_token=\"abc\"\r\nALLOWED_USER_IDS= 1, 2,\r\nCHANNEL_POLICY=All # busy\r\nAMBIENT_WAKE_ENABLED=false"})
	if got, err := ReadConfig(h); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBadConfigNamesTheKeyAndNeverTheValue(t *testing.T) {
	for text, want := range map[string]string{
		"ALLOWED_USER_IDS=hush":                "ALLOWED_USER_IDS",
		"CHANNEL_POLICY=hush":                  "CHANNEL_POLICY",
		"CHANNEL_POLICY=channels":              "ALLOWED_CHANNEL_IDS",
		"MAX_QUEUE=0":                          "MAX_QUEUE",
		"DISCORD_BOT_TOKEN=hush hush":          "DISCORD_BOT_TOKEN",
		"DISCORD_BOT_TOKEN=\"hush":             "KEY=value",
		"CLAWA_DISCORD_LOOPBACK=192.0.2.1:443": "loopback",
	} {
		if c, err := parseConfig(text); err == nil || c.HasToken() || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestSaveConfig(t *testing.T) {
	h := hometest.New(t, hometest.Files{EnvPath: "# mine\r\nDISCORD_BOT_TOKEN=old\r\nMAX_QUEUE=5\r\nexport DISCORD_BOT_TOKEN=older\r\n"})
	if err := SaveConfig(h, map[string]string{KeyToken: "new", KeyPolicy: "all"}); err != nil {
		t.Fatal(err)
	}
	if got := hometest.Read(t, h, EnvPath); got != "# mine\r\nDISCORD_BOT_TOKEN=new\r\nMAX_QUEUE=5\r\nCHANNEL_POLICY=all\r\n" {
		t.Errorf("got %q", got)
	}
	if info, err := os.Stat(h.Store.Abs(EnvPath)); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("mode: %v, %v", info, err)
	}
	t.Setenv("PI_CODING_AGENT", "1")
	if err := SaveConfig(h, map[string]string{KeyToken: "agent"}); !errors.Is(err, home.ErrRefused) {
		t.Errorf("from inside Pi: %v", err)
	}
}

func FuzzConfig(f *testing.F) {
	f.Add("DISCORD_BOT_TOKEN='a'\nALLOWED_USER_IDS=1,\nMAX_QUEUE=3")
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := parseConfig(text); err == nil && c.queue < 1 || err != nil && c.HasToken() {
			t.Fatalf("got %+v, %v", c, err)
		}
	})
}
