package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"qdd.dev/qdd/pkg/noise"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/qcirc/qasm"
	"qdd.dev/qdd/pkg/sim"
	"qdd.dev/qdd/pkg/task"
)

// energyBatch is how many circuits each thread evaluates between writes.
const energyBatch = 1024

// energyJob is the settings of one `qdd energy`.
type energyJob struct {
	optimize, gradient, asJSON bool
	seed                       int64
	quantity                   task.Quantity
	crew                       sim.Crew
	// noiseless is nil unless the crew's objective is noisy.
	noiseless sim.Objective
}

type energyLine struct {
	Circuit qcirc.Circuit `json:"circuit"`
	// One of the next three is set.
	Energy     *float64 `json:"energy,omitempty"`
	Infidelity *float64 `json:"infidelity,omitempty"`
	Divergence *float64 `json:"divergence,omitempty"`
	// NoiselessEnergy is set where Energy is noisy.
	NoiselessEnergy *float64  `json:"noiselessEnergy,omitempty"`
	Gradient        []float64 `json:"gradient,omitzero"`
}

func newEnergy() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "energy HAMILTONIAN CIRCUITS",
		Short: "Evaluate or optimise circuits",
		Long: `Energy prints a line for each circuit: its energy, then with --optimize the circuit
at its new angles, then with --gradient the derivative by each rotation in order.
CIRCUITS is a file of QCIRC lines, an OpenQASM file, or "-" for standard input.

` + hamiltonianHelp + "\n\n" + objectiveHelp,
		Example: `  echo 'RY=0=nop=0.9@CNOT=1=0=nop' | qdd energy tfim:2 - --gradient
  qdd energy h2.txt ansatz.qasm --optimize --restarts 7 -o json
  qdd energy tfim:6 best.qasm --device properties.json
  qdd energy --state ghz.txt best.qasm`,
	}
	var job energyJob
	flags, asJSON, workers := newObjectiveFlags(newHamiltonianFlags(cmd)), outputFlag(cmd), workersFlag(cmd)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if flags.replacesHamiltonian() {
			return cmp.Or(cobra.MinimumNArgs(1)(cmd, args), wantsOnly(1, args))
		}
		return cobra.ExactArgs(2)(cmd, args)
	}
	cmd.Flags().BoolVar(&job.optimize, "optimize", false, "run VQE from the given angles, and from zero for free parameters")
	cmd.Flags().BoolVar(&job.gradient, "gradient", false, "also print the gradient")
	restarts := countFlag(cmd, "restarts", 0, 0, math.MaxInt32, "further VQE runs from random angles; implies --optimize")
	cmd.Flags().Int64Var(&job.seed, "seed", 1, "the seed of those angles")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		circuits := args[len(args)-1]
		if circuits == "-" && (len(args) == 2 && args[0] == "-" || *flags.state == "-" || *flags.device == "-") {
			return badInputf("standard input can hold the problem or the circuits, not both")
		}
		s, err := flags.subject(args, flags.read, job.seed)
		if err != nil {
			return err
		}
		job.optimize, job.asJSON, job.quantity = job.optimize || *restarts > 0, asJSON(), s.quantity
		programs, err := job.read(cmd, circuits, s)
		if err != nil {
			return err
		}
		job.crew = sim.Crew{Objective: s.objective(), Settings: sim.VQESettings{Restarts: *restarts}, Threads: *workers, Memory: usableMemory()}
		if noisy, ok := job.crew.Objective.(*noise.Energy); ok {
			job.noiseless = noisy.Noiseless()
		}
		return job.run(cmd.Context(), programs, bufio.NewWriter(cmd.OutOrStdout()))
	}
	return cmd
}

// read returns the circuits, if every one can be evaluated.
func (j *energyJob) read(cmd *cobra.Command, path string, s *subject) ([]qasm.Program, error) {
	content, err := readText(cmd, path, maxCircuitsBytes)
	if err != nil {
		return nil, err
	}
	programs, err := qasm.ReadCircuits(displayName(path), content)
	if err != nil {
		return nil, badInput(err)
	}
	for _, p := range programs {
		if err := s.check(p.Circuit); err != nil {
			return nil, badInputf("%s:%d: %w in %s", displayName(path), p.Line, err, s.name)
		}
		if len(p.Names) > 0 && !j.optimize && j.quantity != task.Divergence {
			return nil, badInputf("%s:%d: the angle %s is a free parameter: give it a number, or use --optimize", displayName(path), p.Line, cmp.Or(p.Names[0], "nop"))
		}
	}
	return programs, nil
}

func (j *energyJob) run(ctx context.Context, programs []qasm.Program, out *bufio.Writer) error {
	for first := 0; first < len(programs); first += energyBatch * j.crew.Threads {
		lines := make([][]byte, min(energyBatch*j.crew.Threads, len(programs)-first))
		err := j.crew.Each(ctx, len(lines), func(vqe *sim.VQE, i int) (err error) {
			lines[i], err = j.line(ctx, vqe, programs[first+i].Ansatz, first+i)
			return err
		})
		if err != nil {
			return err
		}
		for _, line := range lines {
			_, _ = out.Write(append(line, '\n')) // Flush reports a failure.
		}
		if err := out.Flush(); err != nil {
			return err
		}
	}
	return nil
}

func (j *energyJob) line(ctx context.Context, vqe *sim.VQE, a qcirc.Ansatz, index int) (text []byte, err error) {
	line := energyLine{Circuit: a.Circuit}
	if j.optimize {
		if line.Circuit, _, err = vqe.MinimizeAnsatz(ctx, a, qcirc.Stream(j.seed, index)); err != nil {
			return nil, err
		}
	}
	if j.gradient {
		line.Gradient = make([]float64, line.Circuit.Rotations())
	}
	value := vqe.Evaluator().Evaluate(line.Circuit, line.Gradient)
	switch j.quantity {
	case task.Infidelity:
		line.Infidelity = &value
	case task.Divergence:
		line.Divergence = &value
	default:
		line.Energy = &value
	}
	if j.noiseless != nil && j.asJSON {
		line.NoiselessEnergy = new(j.noiseless.NewEvaluator().Evaluate(line.Circuit, nil))
	}
	if j.asJSON {
		return json.Marshal(line)
	}
	text = strconv.AppendFloat(nil, value, 'g', -1, 64)
	if j.optimize {
		text = fmt.Append(text, "\t", line.Circuit)
	}
	for _, derivative := range line.Gradient {
		text = strconv.AppendFloat(append(text, '\t'), derivative, 'g', -1, 64)
	}
	return text, nil
}
