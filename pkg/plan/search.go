package plan

import (
	"cmp"

	"qdd.dev/qdd/api/v1alpha1"
)

// CheckpointKind opens the key prefix of a search's checkpoints.
const CheckpointKind = "checkpoint"

// BudgetField is the path of the budget in a DreamRun.
const BudgetField = "spec.budget"

// targetPatience is how many times its default rounds a search gets to reach a
// target, which may be out of reach.
const targetPatience = 50

// Search is the recipe of a DreamRun with any strategy but Paper.
type Search struct {
	DreamRun
	Strategy string `json:"strategy"`
	v1alpha1.SearchSettings
	Sweep *Sweep `json:"sweep,omitempty"`
}

func (p *Plan) addSearch(run DreamRun, spec *v1alpha1.DreamRunSpec) error {
	if run.Start.Dataset != "" {
		return Invalidf(StartField+".datasetRef", "only the strategy Paper starts from another dataset: name it in spec.datasetRef instead")
	}
	s := &Search{DreamRun: run, Strategy: spec.Strategy, SearchSettings: spec.SearchSettings}
	if s.Islands = cmp.Or(s.Islands, 1); s.Islands == 1 {
		s.ExchangeRounds = 0
	}
	if b := &s.Budget; b.Labels == 0 && b.Rounds == nil && b.Time == nil {
		if b.Rounds = new(p.searchRounds()); b.TargetError != nil {
			*b.Rounds *= targetPatience
		}
	}
	p.Search = s
	return nil
}

// searchRounds is the default budget. It takes seconds up to 8 qubits, and minutes
// up to 16. Under noise, or for expressibility, it takes up to a few minutes.
func (p *Plan) searchRounds() int32 {
	switch qubits, beyond := p.Qubits, max(0, p.Qubits-6); {
	case p.Quantity == v1alpha1.QuantityNoisyEnergy:
		return int32(800) >> (3 * beyond / 2)
	case p.Quantity == v1alpha1.QuantityDivergence:
		return max(5, int32(200)>>beyond)
	case qubits <= 8:
		return 800
	case qubits <= 10:
		return 300
	case qubits <= 14:
		return 100
	}
	return 50
}

// CheckpointPrefix returns the key prefix of a search's checkpoints, which the
// searches that differ only in their budgets share.
func (p *Plan) CheckpointPrefix() string {
	recipe, search := p.Recipe, *p.Search
	search.Budget, recipe.Search = v1alpha1.Budget{}, &search
	return CheckpointKind + "/" + fingerprint(recipe)
}

// Exchange returns how many exchanges the islands have had before a round, and
// the rounds after which the last one was and the next one is. Like a dataset's
// shards, they follow from an estimate of the work and never from the clock.
func (s *Search) Exchange(round, qubits, terms int) (count, last, next int) {
	length, doublings := int(s.ExchangeRounds), 0
	if length == 0 {
		// A round takes about a thousand gradients, of a dozen gates a qubit.
		work := int64(1000) * (int64(12*qubits+terms/16)<<min(qubits, 32) + 5000)
		length, doublings = int(max(2, podWork/work)), 3
	}
	for ; count < doublings && round > last+length; count++ {
		last, length = last+length, 2*length
	}
	whole := (round - last - 1) / length
	return count + whole, last + whole*length, last + (whole+1)*length
}
