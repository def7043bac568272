// Package spelling finds what a user meant to type.
package spelling

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the first of the known words that is closest to the typed one,
// ignoring letter case. It returns "" if all are more than two edits away.
func Nearest(typed string, known []string) string {
	nearest, least := "", 3
	for _, word := range known {
		if len(typed) >= len(word)+least {
			continue
		}
		if d := levenshtein.ComputeDistance(strings.ToLower(typed), strings.ToLower(word)); d < least {
			nearest, least = word, d
		}
	}
	return nearest
}
