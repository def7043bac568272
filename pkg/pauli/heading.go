package pauli

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// maxTitle is the most tokens that a title may have.
const maxTitle = 200

var (
	// leadIn matches what a script prints before an operator: "op =", "The Hamiltonian is".
	leadIn = regexp.MustCompile(`(?i)^\s*(\w+\s*=|out\[\d+\]:|([a-z]\w*\s+)*(h|op|\w*hamiltonian|\w*operator)(\s+[a-z]\w*)*?(\s*[:=]|\s+is\b:?))`)
	// observable matches the opening of the printout of Qiskit's SparseObservable.
	observable = regexp.MustCompile(`^\s*<SparseObservable with \d+ terms? on (\d{1,4}) qubits?:`)
)

// heading is what the lines above the first term say about the rest.
type heading struct {
	// firstLine is the line of the first term.
	firstLine int
	// columns is whether a column of coefficients is named, so each row needs one.
	columns bool
}

// skipHeading moves past titles, column names and a lead-in to the first term.
func (p *parser) skipHeading() {
	var header string
	for ; p.rest != ""; p.line++ {
		line, rest, _ := strings.Cut(p.rest, "\n")
		w := readWords(line)
		if w.count > 0 && (p.skipLeadIn(line) || !w.isTitle()) {
			if w.count == w.integers+w.punctuation && !w.first.isSigned() && w.first.kind == number {
				p.failAt(p.line, "%.40q could be a constant or a title: write an I after it, or a # before it", line)
			}
			break
		}
		if w.count > 0 {
			header = line
		}
		p.rest = rest
	}
	p.useHeader(header)
	p.firstLine, p.token = p.line, token{kind: newline, line: p.line}
}

// skipLeadIn moves to an operator that follows some words on its line.
func (p *parser) skipLeadIn(line string) bool {
	start := line[:min(len(line), 200)]
	if match := observable.FindStringSubmatch(start); match != nil {
		rest, closed := strings.CutSuffix(strings.TrimSpace(p.rest[len(match[0]):]), ">")
		if closed {
			qubits, _ := strconv.Atoi(match[1])
			p.rest, p.lastLine = rest, p.line
			p.use(qubits)
		}
		return closed
	}
	length := len(leadIn.FindString(start))
	if length == 0 {
		return false
	}
	w := readWords(line[length:])
	found := w.certain || w.prose == 0 && (w.labels > 0 && w.numbers > 0 || w.last.is("([{"))
	if found {
		p.rest = p.rest[length:]
	}
	return found
}

// words sums up one line, enough to tell a title from a term.
type words struct {
	// count leaves out separators.
	count int
	// prose counts the words that the grammar does not know, and punctuation the
	// marks of a date or a time.
	prose, labels, numbers, integers, punctuation int
	first, last                                   token
	// certain is whether the line has something that only a term would.
	certain bool
}

func readWords(line string) (w words) {
	w.read(line)
	return w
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
		case t.kind == indexed, t.is("#"), t.is("]") && w.last.is("["):
			w.certain = true
		case t.is("/:"):
			w.punctuation++
		case t.kind == number:
			if w.numbers++; isInteger(t) {
				w.integers++
			}
		case t.kind == word:
			w.readWord(t.text, strings.HasPrefix(s.rest, "("))
		}
		if w.count++; w.count == 1 {
			w.first = t
		}
		w.last = t
	}
}

func isInteger(t token) bool { return skipDigits(t.text, skipOne(t.text, 0, "+-")) == len(t.text) }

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
	case w.certain, w.count > maxTitle, w.prose == 0, w.numbers > 0 && w.last.is("+"):
		return false
	case w.labels > 0:
		return w.prose >= 2 && w.first.kind == word && w.last.kind == word && w.numbers <= 1 && !isLabel(w.last.text)
	case w.first.kind != word:
		return w.numbers == 0 || w.prose >= 3
	case w.last.kind == number:
		// "Sheet 1" and "qubits: 4" are titles, and "offset 0.7" and "XQZ 1" may be terms.
		return isInteger(w.last) && (w.prose >= 2 || strings.ContainsFunc(w.first.text, unicode.IsLower))
	}
	return true
}
