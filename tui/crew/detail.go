package crew

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/discord"
	"clawa/home/pulse"
	"clawa/memory/plain"
	"clawa/tui/ui"
)

func (s *Screen) detailPane(size ui.Size) []string {
	t, inner, r := s.env.Theme, ui.Inner(size), s.selected()
	d, pane := &sheet{t: t, width: inner.W}, ui.Pane{Focused: s.InDetail}
	switch r.kind {
	case clawaRow:
		pane.Title = plain.Line(r.clawa.Name)
		s.describeClawa(d, r)
	case pulseRow:
		pane.Title, pane.Foot = plain.Line(r.pulse.Title), ui.Path(t, r.pulse.Path, inner.W-4)
		s.describePulse(d, r)
	case noPulseRow:
		pane.Title = "Pulses"
		d.lines = ui.Empty(t, inner, "No pulses yet", "A pulse is work done on a schedule.", ui.Hint(t, "n", "create one"))
	case serveRow:
		pane.Title = "Serve"
		s.describeServe(d)
		d.week(r.week)
	case discordRow:
		pane.Title = "Discord"
		s.describeDiscord(d, inner)
	case heading:
	}
	if r.kind != heading {
		_, pane.Note = s.line(r)
	}
	lines := s.detail.Window(d.lines, inner.H)
	pane.Scroll = s.detail.Position()
	return pane.Render(t, size, lines)
}

func (s *Screen) describeClawa(d *sheet, r row) {
	c, chat := r.clawa, "clawa chat"
	var pulses []string
	for _, r := range s.rows {
		if r.kind == pulseRow && r.pulse.Clawa.ID == c.ID {
			pulses = append(pulses, r.pulse.Title)
		}
	}
	if c.IsMain() {
		d.field("Role", "The main Clawa")
	} else {
		chat += " --as " + c.ID
		d.field("Role", "Specialist, in "+c.Dir+"/")
	}
	d.field("Model", strings.TrimSpace(c.Model+" "+c.Thinking))
	d.field("Pulses", cmp.Or(strings.Join(pulses, ", "), "None"))
	d.field("Chat", chat)
	if len(s.env.Home.Crew) == 1 {
		d.aside("A specialist is another Clawa, with its own voice, who shares what is known of you.")
		d.lines = append(d.lines, ui.Hint(d.t, "n", "add one"))
	}
	if r.text != "" {
		d.section("CLAW.md", r.text)
	}
}

func (s *Screen) describePulse(d *sheet, r row) {
	p, ours := r.pulse, s.env.Home.Runtime == home.RuntimeClawa
	for _, problem := range p.Problems {
		if text := fmt.Sprintf("Line %d: %s; %s.", problem.Line, problem.Message, problem.Fix); problem.Fatal {
			d.fail(text)
		} else {
			d.warn(text)
		}
	}
	if !ours {
		d.warn("pi-clawa runs this pulse, with every tool and without waiting for review. `clawa adopt` takes it over.")
	} else if p.Status() == pulse.Held {
		d.warn("New or changed, so it will not run until you accept it. Press v to review.")
	}
	d.gap()
	if len(s.env.Home.Crew) > 1 {
		d.field("Clawa", p.Clawa.Name)
	}
	d.field("Schedule", p.Schedule.String())
	d.field("Quiet", p.Quiet.String())
	if next := soon(p.Next, s.now); !p.Next.IsZero() && ours {
		if !p.Next.After(s.now) {
			next = "Now"
		}
		if !s.serve.Running {
			next += ", if you start serve"
		}
		d.field("Next", next)
	}
	if p.Last.IsZero() {
		d.field("Last", "Never")
	} else {
		d.field("Last", plain.When(p.Last, s.now))
	}
	if ours {
		describeGrants(d, p)
	}
	if p.Failed {
		d.section("Why it failed", p.Result)
	} else if p.Result != "" {
		d.section("Last result", p.Result)
	}
	if p.Body != "" {
		d.section("Task", p.Body)
	}
	d.week(r.week)
}

func describeGrants(d *sheet, p pulse.Summary) {
	title := "Permissions"
	if p.Held {
		title = "Permissions it asks for"
	}
	d.rule(title)
	posts := p.Grants.Channels
	if !slices.Contains(p.Grants.Tools, "discord_send") {
		posts = nil
	}
	d.field("Reads", strings.Join(append([]string{"Text shared with T2"}, p.Grants.Read...), ", "))
	d.field("Tools", strings.Join(append([]string{"Memory search"}, p.Grants.Tools...), ", "))
	d.field("Posts to", cmp.Or(strings.Join(posts, ", "), "Nowhere"))
	for _, risk := range p.Risks {
		if risk.Rule != "pulse-grant" { // that one only repeats the lines above
			d.warn(risk.Message)
		}
	}
}

func (s *Screen) describeServe(d *sheet) {
	switch {
	case s.env.Home.Runtime != home.RuntimeClawa:
		d.paragraph("pi-clawa runs this home's pulses and Discord. To take them over:")
		d.paragraph("  " + d.t.Key.Render("clawa adopt"))
	case !s.serve.Running:
		d.paragraph("Pulses run on schedule, and Discord is answered, only while this runs in another terminal or as a service:")
		d.paragraph("  " + d.t.Key.Render("clawa serve"))
		d.aside("The manual's Crew page has a systemd unit.")
	default:
		if s.serve.Problem != "" {
			d.fail(s.serve.Problem)
			d.gap()
		}
		d.field("Since", plain.When(s.serve.Since, s.now))
		d.field("Process", fmt.Sprint(s.serve.PID))
		d.field("Pulses", cmp.Or(strings.Join(s.serve.Pulses, ", "), "None running now"))
		d.field("Discord", string(s.serve.Discord))
		d.aside("It picks up changes to pulses, rooms and bot.env by itself.")
	}
}

func (s *Screen) describeDiscord(d *sheet, size ui.Size) {
	c := s.discord
	switch {
	case s.discordErr != nil:
		d.fail(s.discordErr.Error())
		return
	case !c.HasToken():
		d.lines = ui.Empty(d.t, size, "Discord is not set up", "A bot answers in the rooms that you admit.", ui.Hint(d.t, "D", "set it up"))
		return
	case s.env.Home.Runtime != home.RuntimeClawa:
		d.warn("pi-clawa's own adapter runs this bot, and does not pass through the trust tiers.")
	case s.serve.Discord == discord.Failed:
		d.fail(s.serve.DiscordNote)
	case s.serve.Discord == discord.Connected:
		d.field("Bot", s.serve.DiscordNote)
	}
	answers := "Every message in an admitted room"
	if !c.Chat {
		answers = "Nothing: DISCORD_CHAT_ENABLED is false"
	} else if c.Policy == "mentions" {
		answers = "DMs, mentions and replies"
	}
	d.field("Answers", answers)
	d.field("Only from", strings.Join(c.Users, ", "))
	d.field("Only in", strings.Join(c.Channels, ", "))
	d.field("Admitted", plain.Count(s.rooms, "room"))
	if s.serve.Running && s.rooms > 0 {
		d.aside("Whoever writes from any other room is refused, and appears in Rooms, one key from being admitted.")
		return
	}
	d.rule("Before it can answer")
	d.step(true, "Save the bot's token")
	d.step(s.serve.Running, "Start "+d.t.Key.Render("clawa serve"))
	d.step(s.rooms > 0, "Write to the bot, then admit your room in "+d.t.Key.Render("6")+" Rooms")
}
