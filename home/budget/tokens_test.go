package budget

import (
	"os"
	"strings"
	"testing"

	"github.com/tiktoken-go/tokenizer/codec"
)

func TestTokensAreWithinAFifthOfTiktoken(t *testing.T) {
	code, err := os.ReadFile("budget.go")
	if err != nil {
		t.Fatal(err)
	}
	tiktoken := codec.NewO200kBase()
	for name, text := range map[string]string{
		"code":     string(code),
		"prose":    "The night train leaves at ten and reaches the coast a little after sunrise. It is slower than flying, but nobody has to queue, and the conversation in the dining car is usually worth the difference. Remember to reserve a lower berth, and to mention the allergy when ordering breakfast.",
		"markdown": "# Travel\n\n## Habits\n\n- Prefers **trains** for anything under 6 hours.\n- Books aisle seats; see [Lisbon](memory/trips/lisbon.md).\n\n| Date | Place | Cost |\n|---|---|---|\n| 2026-03-14 | Porto | €120 |\n| 2026-05-02 | Ghent | €85 |\n\nRun `backup --all` on Fridays.\n",
		"json":     `{"name":"read","description":"Read the contents of a file.","parameters":{"type":"object","required":["path"],"properties":{"path":{"type":"string","description":"Path to the file"},"limit":{"type":"number"}}}}`,
		"chinese":  "夜班火车十点出发，日出后不久就能到达海边。虽然比坐飞机慢一些，但是不用排队，而且餐车里的谈话通常很有意思。请记得预订下铺，点早餐的时候要说明自己对花生过敏。如果天气不好，我们就把行程推迟到下个星期。",
		"japanese": "夜行列車は十時に出発し、日の出の少し後に海岸へ着きます。飛行機より遅いですが、並ぶ必要がなく、食堂車での会話も楽しめます。下段の寝台を予約するのを忘れないでください。",
		"russian":  "Ночной поезд отправляется в десять и прибывает на побережье вскоре после рассвета. Это медленнее, чем самолёт, зато не нужно стоять в очереди. Не забудьте забронировать нижнюю полку.",
	} {
		want, err := tiktoken.Count(text)
		if err != nil {
			t.Fatal(err)
		}
		got := Tokens(text)
		t.Logf("%s: estimated %d, counted %d", name, got, want)
		if got*5 < want*4 || got*5 > want*6 {
			t.Errorf("%s is more than 20%% out", name)
		}
	}
}

func BenchmarkTokens(b *testing.B) {
	text := strings.Repeat("- Prefers trains for anything under 6 hours.\n", 20000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Tokens(text)
	}
}
