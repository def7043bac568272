package text

import "strings"

// Unquote undoes what a spreadsheet does to a line of code that it takes for one
// cell: quotes round the whole, and doubled quotes within. A line with no space
// is a value rather than code, and keeps its quotes. Lines must end in \n alone.
func Unquote(text string) string {
	if !strings.HasPrefix(text, `"`) && !strings.Contains(text, "\n\"") {
		return text
	}
	var b strings.Builder
	for line := range strings.Lines(text) {
		content := strings.TrimSuffix(line, "\n")
		inside, opens := strings.CutPrefix(content, `"`)
		inside, closes := strings.CutSuffix(inside, `"`)
		if opens && closes && strings.Contains(inside, " ") && strings.Count(inside, `"`) == 2*strings.Count(inside, `""`) {
			line = strings.ReplaceAll(inside, `""`, `"`) + line[len(content):]
		}
		b.WriteString(line)
	}
	return b.String()
}
