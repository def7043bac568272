package isa

import "testing"

func TestChoose(t *testing.T) {
	for _, test := range []struct {
		request    string
		best, want Path
		refused    bool
	}{
		{"", AVX512, AVX512, false},
		{"AVX2", AVX512, AVX2, false},
		{"go", AVX2, Go, false},
		{"avx512", AVX2, AVX2, false},
		{"sse", AVX2, AVX2, true},
	} {
		got, err := choose(test.request, test.best)
		if got != test.want || (err != nil) != test.refused {
			t.Errorf("choose(%q, %v) = %v, %v", test.request, test.best, got, err)
		}
	}
}
