package pauli

import (
	"strings"
	"unicode"
)

// heading is what the lines above the first term say about the rest.
type heading struct {
	// firstLine is the line of the first term.
	firstLine int
	// columns is whether a column of coefficients is named, so each row needs one.
	columns bool
}

// skipHeading moves past titles, column names and "H =" to the first term.
func (p *parser) skipHeading() {
	var header string
	for p.rest != "" {
		line, rest, _ := strings.Cut(p.rest, "\n")
		var w words
		if w.read(line); w.count > 0 && !w.isTitle() {
			p.rest = p.rest[w.assignment:]
			break
		}
		if w.count > 0 {
			header = line
		}
		p.rest = rest
		p.line++
	}
	p.useHeader(header)
	p.firstLine, p.token = p.line, token{kind: newline, line: p.line}
}

// maxTitle is the most tokens that a title may have.
const maxTitle = 200

// words sums up one line, enough to tell a title from a term.
type words struct {
	// count leaves out separators.
	count int
	// prose counts the words that the grammar does not know.
	prose, numbers, labels int
	first, last            token
	// certain is whether the line has something that only a term would.
	certain bool
	// assignment is the length in bytes of an opening such as "H =".
	assignment int
}

func (w *words) read(line string) {
	s := scanner{rest: line, decimalComma: hasOtherSeparator(line)}
	for t := s.next(); !t.endsRow() && w.count <= maxTitle; t = s.next() {
		switch {
		case t.is(",;"):
			continue
		case t.kind == quoted:
			w.read(t.text)
			continue
		case t.is("=:") && w.count == 1 && w.first.kind == word && isAssignable(w.first.text, s.rest):
			*w = words{assignment: len(line) - len(s.rest)}
			continue
		case t.kind == indexed, t.is("#"):
			w.certain = true
		case t.kind == number:
			w.numbers++
		case t.kind == word:
			w.readWord(t.text, strings.HasPrefix(s.rest, "("))
		}
		if w.count++; w.count == 1 {
			w.first = t
		}
		w.last = t
	}
}

// isAssignable reports whether "name = value" gives the Hamiltonian, where
// "energy: -1.1" only says something about it.
func isAssignable(name, value string) bool {
	name = strings.ToLower(name)
	return name == "h" || name == "hamiltonian" || strings.ContainsAny(value, "([{*")
}

func (w *words) readWord(text string, called bool) {
	_, isOperator := operatorNames[baseName(text)]
	switch {
	case called && (isOperator || wrappers[baseName(text)]):
		w.certain = true
	case isOperator || isLabel(text):
		w.labels++
	default:
		w.prose++
	}
}

// isTitle reports whether the line cannot be a term, not even a mistyped one.
func (w *words) isTitle() bool {
	switch {
	case w.certain, w.count > maxTitle, w.prose == 0:
		return false
	case w.labels > 0:
		return w.prose >= 2 && w.first.kind == word && w.last.kind == word && w.numbers <= 1 && !isLabel(w.last.text)
	case w.first.kind != word:
		return w.numbers == 0 || w.prose >= 3
	case w.last.kind == number:
		// "Sheet 1" and "qubits: 4" are titles, and "offset 0.7" and "XQZ 1" may be terms.
		return w.prose >= 3 || skipDigits(w.last.text, 0) == len(w.last.text) && strings.ContainsFunc(w.first.text, unicode.IsLower)
	}
	return true
}
