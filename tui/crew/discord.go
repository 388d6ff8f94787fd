package crew

import (
	"errors"

	tea "charm.land/bubbletea/v2"

	"clawa/home/discord"
	"clawa/tui/dialog"
	"clawa/tui/screen"
)

// SetUpDiscord asks for the bot's token and when it should answer, and writes
// bot.env. The token is never shown, neither as it is typed nor afterwards.
func SetUpDiscord(env *screen.Env) tea.Cmd {
	h := env.Home
	return dialog.Later(env, "Reading bot.env", func() (discord.Config, error) {
		now, _ := discord.ReadConfig(h) // Setting it up is the cure for one that is wrong.
		return now, nil
	}, func(now discord.Config) tea.Cmd {
		placeholder := "Paste the bot's token"
		if now.HasToken() {
			placeholder = "Leave blank to keep the saved token"
		}
		return env.Ask(&dialog.Input{
			Title: "Set up Discord · 1 of 2", Secret: true, Placeholder: placeholder,
			Body: "At discord.com/developers/applications:\n\n" +
				"  1  Create an application, and open its Bot page.\n" +
				"  2  Turn on Message Content Intent.\n" +
				"  3  Reset the token, and copy it.\n" +
				"  4  From Installation, add the bot to a server.\n\n" +
				env.Theme.Muted.Render("The token is kept in "+discord.EnvPath+", which only you can read and git ignores."),
			Submit: func(token string) (tea.Cmd, error) {
				values := map[string]string{}
				if err := discord.CheckToken(token); err != nil {
					return nil, err
				} else if token != "" {
					values[discord.KeyToken] = token
				} else if !now.HasToken() {
					return nil, errors.New("paste the token, or press esc")
				}
				return askPolicy(env, now, values), nil
			},
		})
	})
}

func askPolicy(env *screen.Env, now discord.Config, values map[string]string) tea.Cmd {
	h := env.Home
	save := func(policy string) func() tea.Cmd {
		return func() tea.Cmd {
			values[discord.KeyPolicy] = policy
			return env.Do("Saving", func() (string, error) {
				return "Saved. Start `clawa serve`, write to the bot, and admit your room", discord.SaveConfig(h, values)
			}, nil)
		}
	}
	options := []dialog.Option{
		{Key: "m", Label: "When it is mentioned or replied to", Run: save("mentions")},
		{Key: "a", Label: "At every message", Run: save("all")},
	}
	if now.Policy != "" && now.Policy != "mentions" {
		options[0], options[1] = options[1], options[0]
	}
	return env.Ask(&dialog.Choice{
		Title: "Set up Discord · 2 of 2", Options: options,
		Body: "When should it answer in a channel? In a direct message it always does.\n\n" +
			env.Theme.Muted.Render("Nobody is heard until you admit their room."),
	})
}
