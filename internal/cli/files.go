package cli

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"qdd.dev/qdd/internal/text"
)

// maxCircuitsBytes is the size of the largest file of circuits, about a million small ones.
const maxCircuitsBytes = 1 << 30

// displayName returns what messages call a file argument.
func displayName(path string) string {
	if path == "-" {
		return "stdin"
	}
	return path
}

// readText returns the text of a file, or of standard input for "-".
func readText(cmd *cobra.Command, path string, limit int64) (string, error) {
	in := cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", unreadable(path, err)
		}
		defer file.Close()
		in = file
	}
	content, err := text.Read(in, limit)
	if err != nil {
		return "", unreadable(path, err)
	}
	return content, nil
}

// unreadable words a failure to read a file that the user named.
func unreadable(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return badInputf("%s: %w", displayName(path), err)
}

// printJSON writes one value, indented.
func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
