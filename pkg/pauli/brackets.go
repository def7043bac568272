package pauli

import (
	"slices"
	"strconv"
	"strings"
)

// wrappers are the Python constructors whose value is the row of their arguments.
var wrappers = map[string]bool{
	"array": true, "tensor": true, "complex128": true, "complex64": true, "float64": true, "float32": true,
	"sparsepauliop": true, "from_list": true, "from_sparse_list": true, "pauli": true,
	"qubitoperator": true, "hamiltonian": true, "linearcombination": true,
}

// nest counts one more level of nesting until the returned function is called.
func (p *parser) nest() (leave func()) {
	if p.depth++; p.depth > MaxNesting {
		p.failAt(p.token.line, "brackets nest more than %d deep, which is the limit", MaxNesting)
	}
	inBrackets, inQiskit, decimalComma := p.inBrackets, p.inQiskit, p.decimalComma
	return func() {
		p.depth--
		p.inBrackets, p.inQiskit, p.decimalComma = inBrackets, inQiskit, decimalComma
	}
}

// bracketed reads the present opening bracket, its inside and its partner.
func (p *parser) bracketed(inside func() operand) operand {
	closing := map[string]string{"(": ")", "[": "]", "{": "}"}[p.token.text]
	leave := p.nest()
	p.inBrackets, p.decimalComma = true, false
	p.advance()
	o := inside()
	if !p.token.is(closing) {
		p.unexpected()
	}
	leave()
	p.advance()
	return o
}

// quoted reads a string of Python's, or a cell of a table.
func (p *parser) quoted() operand {
	outer, line := p.scanner, p.token.line
	leave := p.nest()
	p.scanner = scanner{rest: p.token.text, line: line, decimalComma: !strings.ContainsAny(p.token.text, "([{")}
	p.advance()
	o := scalar(1, 0, line)
	if cells, _ := p.cells(false); len(cells) > 0 {
		o = p.join(cells)
	}
	if !p.token.endsRow() {
		p.unexpected()
	}
	p.scanner, p.token.line = outer, line
	leave()
	p.advance()
	return o
}

// parentheses reads a sum, or a tuple. One that opens with a quoted label is an
// entry of Qiskit's to_list or to_sparse_list.
func (p *parser) parentheses() operand {
	return p.bracketed(func() operand {
		var cells []operand
		if p.token.kind == quoted {
			p.inQiskit = true
			if ahead := p.scanner; ahead.next().is(",") && ahead.next().is("[") {
				cells = append(cells, p.sparseLabel())
			}
		}
		rest, _ := p.cells(false)
		return p.join(append(cells, rest...))
	})
}

// sparseLabel reads 'XZ', [0, 2].
func (p *parser) sparseLabel() operand {
	letters := p.advance().text
	p.advance()
	return p.bracketed(func() operand {
		o, count := scalar(1, hasPauli, p.lastLine), 0
		for ; p.token.kind == number && count < len(letters) && isLabel(letters[count:count+1]); count++ {
			o = p.times(o, p.pauli(letters[count], p.advance().text))
			p.accept(",")
		}
		if count != len(letters) || p.token.kind == number {
			p.fail("the label %.64q needs the letters I, X, Y or Z, and one qubit for each", letters)
		}
		return o
	})
}

func (p *parser) call(name string) operand {
	return p.bracketed(func() operand {
		p.inQiskit = p.inQiskit || name == "sparsepauliop" || name == "pauli"
		cells, _ := p.cells(true)
		if len(cells) == 0 {
			p.fail("%s() is empty", name)
		}
		return p.join(cells)
	})
}

// keyword reads the name of an argument, and its value unless that is a cell.
func (p *parser) keyword() bool {
	if p.token.kind != word || !p.peek().is("=") {
		return false
	}
	name := p.advance().text
	p.advance()
	switch strings.ToLower(name) {
	case "coeffs", "data", "observables", "coefficient":
	case "dtype", "requires_grad":
		p.advance()
	case "num_qubits":
		qubits, err := strconv.Atoi(p.advance().text)
		if err != nil {
			p.fail("num_qubits must be a whole number")
		}
		p.use(qubits)
	default:
		p.fail("unknown argument %.40q", name)
	}
	return true
}

// list reads a list or a dictionary. OpenFermion's [X0 Z1] is a list of one, its
// [] is the identity, and JSON's ["X0", 0.5] is a row.
func (p *parser) list() operand {
	return p.bracketed(func() operand {
		var items []operand
		var total operand
		for !p.token.is("]}") && p.err == nil {
			item := p.sum()
			if p.accept(":") {
				item = p.beside(item, p.sum())
			}
			items = append(items, operand{traits: item.traits, terms: item.terms})
			p.afford(len(items), 1)
			total = p.plus(total, item)
			if !p.accept(",") {
				break
			}
			p.skipPadding()
		}
		if len(items) == 0 || total.isNumber() != slices.ContainsFunc(items, operand.isNumber) {
			return p.join(items)
		}
		total.items = items
		return total
	})
}

// pair multiplies a list of operators and a list of coefficients entry by entry.
func (p *parser) pair(a, b []operand) operand {
	if len(a) != len(b) {
		p.fail("the two lists have %d and %d entries: want one coefficient for each operator", len(a), len(b))
		return operand{}
	}
	var total operand
	for i := range a {
		left, right := a[i], b[i]
		if right.isNumber() {
			left, right = right, left
		}
		if !left.isNumber() {
			p.fail("of two lists, one must hold only numbers")
		}
		total = p.plus(total, p.beside(left, right))
	}
	return total
}
