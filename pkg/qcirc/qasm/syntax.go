package qasm

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"sync"
	"text/scanner"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// statement is what ends in a semicolon or a brace. The head of a gate
// definition, each line of its body and its closing brace are one each.
type statement struct {
	Version     *float64     `parser:"  'OPENQASM' @(Float | Int) ';'"`
	Include     *string      `parser:"| 'include' @String ';'"`
	Register2   *register2   `parser:"| @@"`
	Register3   *register3   `parser:"| @@"`
	Input       *string      `parser:"| 'input' ('float' | 'angle') ('[' Int ']')? @Ident ';'"`
	Head        *head        `parser:"| @@"`
	Close       bool         `parser:"| @'}'"`
	Idle        *idle        `parser:"| @@"`
	Measurement *measurement `parser:"| @@"`
}

type register2 struct {
	Kind string `parser:"@('qreg' | 'creg')"`
	Name string `parser:"@Ident"`
	Size *int   `parser:"('[' @Int ']')? ';'"`
}

type register3 struct {
	Kind     string   `parser:"@('qubit' | 'bit')"`
	Size     *int     `parser:"('[' @Int ']')?"`
	Name     string   `parser:"@Ident"`
	Measured *operand `parser:"('=' 'measure' @@)? ';'"`
}

type head struct {
	Opaque     bool     `parser:"('gate' | @'opaque')"`
	Name       string   `parser:"@Ident"`
	Parameters []string `parser:"('(' (@Ident (',' @Ident)*)? ')')?"`
	Qubits     []string `parser:"(@Ident (',' @Ident)*)?"`
	End        string   `parser:"@('{' | ';')"`
}

// idle is a barrier or a delay, neither of which changes the state.
type idle struct {
	Word   string    `parser:"(@'barrier' | @'delay' '[' (Float | Int) Ident ']')"`
	Qubits []operand `parser:"(@@ (',' @@)*)? ';'"`
}

type measurement struct {
	Assigned *operand `parser:"((?! 'measure') @@ '=')?"`
	Qubits   operand  `parser:"'measure' @@"`
	Bits     *operand `parser:"('-' '>' @@)? ';'"`
}

type call struct {
	Name   string    `parser:"@Ident"`
	Angles []sum     `parser:"('(' (@@ (',' @@)*)? ')')?"`
	Qubits []operand `parser:"(@@ (',' @@)*)? ';'"`
}

// operand is a register, one of its entries, or a physical qubit such as $3.
type operand struct {
	Name  string `parser:"( @Ident"`
	Index *int   `parser:"('[' @Int ']')? | '$' @Int )"`
}

type sum struct {
	First product `parser:"@@"`
	Rest  []struct {
		Minus   bool    `parser:"('+' | @'-')"`
		Product product `parser:"@@"`
	} `parser:"@@*"`
}

type product struct {
	First power `parser:"@@"`
	Rest  []struct {
		Divide bool  `parser:"('*' | @'/')"`
		Power  power `parser:"@@"`
	} `parser:"@@*"`
}

type power struct {
	Signs    string   `parser:"@('-' | '+')*"`
	Number   *float64 `parser:"( @(Float | Int)"`
	Name     string   `parser:"| @Ident"`
	Inside   *sum     `parser:"('(' @@ ')')? | '(' @@ ')' )"`
	Exponent *power   `parser:"('^' @@)?"`
}

// Building a grammar takes longer than the rest of a command's start.
var (
	statementParser = sync.OnceValue(func() *participle.Parser[statement] { return participle.MustBuild[statement]() })
	callParser      = sync.OnceValue(func() *participle.Parser[call] { return participle.MustBuild[call]() })
)

// tokens is the text of one statement. It is a lexer.Lexer.
type tokens []lexer.Token

func (t *tokens) Next() (lexer.Token, error) {
	if len(*t) == 0 {
		return lexer.EOFToken(lexer.Position{}), nil
	}
	first := (*t)[0]
	*t = (*t)[1:]
	return first, nil
}

func parse[G any](parser *participle.Parser[G], t tokens) (*G, error) {
	peeker, err := lexer.Upgrade(&t)
	if err != nil {
		return nil, err
	}
	parsed, err := parser.ParseFromLexer(peeker)
	if unexpected, ok := errors.AsType[*participle.UnexpectedTokenError](err); ok {
		if unexpected.Unexpected.EOF() {
			return nil, errors.New("the last statement has no semicolon: is a part of the text missing?")
		}
		return nil, fmt.Errorf("unexpected %.40q: check this statement's commas, brackets and semicolon", unexpected.Unexpected.Value)
	}
	if failure, ok := errors.AsType[participle.Error](err); ok {
		return nil, fmt.Errorf("cannot read the statement: %.200s", failure.Message())
	}
	return parsed, err
}

// statements cuts text into statements, so that a long program is never held
// as tokens and the grammar's recursion is bounded. Each is valid until the next,
// and holds at least one token, for its line.
func statements(text string) iter.Seq2[tokens, error] {
	return func(yield func(tokens, error) bool) {
		var s scanner.Scanner
		var err error
		s.Init(strings.NewReader(text))
		s.Mode &^= scanner.ScanChars | scanner.ScanRawStrings
		s.Error = func(_ *scanner.Scanner, message string) { err = errors.New(message) }
		var t tokens
		var depth nesting
		for kind := s.Scan(); kind != scanner.EOF || err != nil; kind = s.Scan() {
			if kind == ',' && len(t) == 0 && err == nil {
				continue // A spreadsheet fills up its rows with commas.
			}
			token := lexer.Token{Type: lexer.TokenType(kind), Value: s.TokenText(), Pos: lexer.Position(s.Position)}
			if kind == '*' && s.Peek() == '*' {
				s.Next()
				token.Type, token.Value = '^', "^"
			}
			t = append(t, token)
			switch {
			case depth.after(token.Type) > MaxNesting:
				err = fmt.Errorf("the expression nests more than %d deep, which is the limit", MaxNesting)
			case kind == scanner.Int && len(token.Value) > 1 && token.Value[0] == '0':
				err = fmt.Errorf("write %.40s in decimal, with no leading zero", token.Value)
			case len(t) > maxTokens:
				err = fmt.Errorf("the statement has more than %d tokens, which is the limit", maxTokens)
			}
			if err != nil || kind == ';' || kind == '{' || kind == '}' {
				if !yield(t, err) || err != nil {
					return
				}
				t, depth = t[:0], nesting{}
			}
		}
		if len(t) > 0 {
			yield(t, nil)
		}
	}
}

// nesting bounds the depth of an expression: a power nests as a bracket does.
type nesting struct{ brackets, powers int }

func (n *nesting) after(t lexer.TokenType) int {
	switch t {
	case '(':
		n.brackets++
	case ')':
		n.brackets = max(0, n.brackets-1)
	case '^':
		n.powers++
	}
	return n.brackets + n.powers
}
