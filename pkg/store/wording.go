package store

import (
	"regexp"
	"strings"
)

// wording stores one word of field and column names as another. The zero wording
// changes nothing.
type wording struct{ word, stored string }

// Calling returns the same artifact, whose JSON keys and table columns are written
// and read with one word in place of another. Both are in lower case, and a
// capital first letter is kept. So one Go type serves files about different things.
func (a Artifact) Calling(word, stored string) Artifact {
	a.wording = wording{word, stored}
	return a
}

func (w wording) inverse() wording { return wording{w.stored, w.word} }

func (w wording) name(name string) string {
	if w.word == w.stored {
		return name
	}
	capital := func(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
	return strings.ReplaceAll(strings.ReplaceAll(name, w.word, w.stored), capital(w.word), capital(w.stored))
}

// jsonKey cannot match within a string, where a quote has a backslash before it.
var jsonKey = regexp.MustCompile(`[{,]\s*"\w+":`)

func (w wording) keys(json []byte) []byte {
	if w.word == w.stored {
		return json
	}
	return jsonKey.ReplaceAllFunc(json, func(key []byte) []byte { return []byte(w.name(string(key))) })
}
