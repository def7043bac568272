package plan

import "testing"

func TestExchangesTileTheRounds(t *testing.T) {
	for _, rounds := range []int32{0, 1, 7} {
		var s Search
		s.ExchangeRounds = rounds
		count, last, next := s.Exchange(1, 14, 600)
		if count != 0 || last != 0 || rounds > 0 && next != int(rounds) {
			t.Fatalf("the first stage is %d, from %d to %d", count, last, next)
		}
		for round := 2; round < 1000; round++ {
			want := [2]int{count, last}
			if round > next {
				want = [2]int{count + 1, next}
			}
			if count, last, next = s.Exchange(round, 14, 600); want != [2]int{count, last} || next < round {
				t.Fatalf("round %d is in stage %d, from %d to %d", round, count, last, next)
			}
		}
	}
}
