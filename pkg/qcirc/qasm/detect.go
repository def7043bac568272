package qasm

import "regexp"

var opening = regexp.MustCompile(`(?im)^\s*(OPENQASM\s+\d|include\s*"|qreg\s+\w+\s*\[|qubit\s*\[)`)

// IsQASM reports whether a user's text is an OpenQASM program.
func IsQASM(text string) bool { return opening.MatchString(text[:min(len(text), 1<<16)]) }
