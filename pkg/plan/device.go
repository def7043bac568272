package plan

import (
	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/pkg/device"
	"qdd.dev/qdd/pkg/pauli"
)

// DeviceField is the path of the device in a CircuitDataset.
const DeviceField = "spec.device"

// Device is a device by its figures, whichever way they were given.
type Device struct {
	// Figures is nil if there is a Digest.
	Figures *device.Device  `json:"figures,omitempty"`
	Digest  v1alpha1.Digest `json:"digest,omitempty"`
	// Layout is nil where the qubits are to be chosen.
	Layout []int `json:"layout,omitempty"`
}

func newDevice(spec *v1alpha1.Device, h *Hamiltonian, in Inputs) (*Device, error) {
	d := &Device{Digest: spec.Digest}
	for _, q := range spec.Layout {
		d.Layout = append(d.Layout, int(q))
	}
	if err := device.CheckPlaced(h.Qubits); err != nil || d.Digest != "" {
		return d, Invalid(DeviceField, err)
	}
	text, err := in.text(spec.Properties, spec.ConfigMapKeyRef, DeviceField)
	if err != nil {
		return nil, err
	}
	if spec.Qubits != nil {
		d.Figures = writtenDevice(spec)
		err = d.Figures.Check()
	} else {
		d.Figures, err = device.ParseQiskit("properties", text)
	}
	if err != nil {
		return nil, Invalid(DeviceField, err)
	}
	// Whether the problem fits does not depend on its terms.
	_, err = d.Figures.Use(d.Layout, &pauli.Sum{Qubits: h.Qubits})
	return d, Invalid(DeviceField, err)
}

func writtenDevice(spec *v1alpha1.Device) *device.Device {
	d := new(device.Device)
	for _, q := range spec.Qubits {
		d.Qubits = append(d.Qubits, device.Qubit{
			T1: float64(q.T1Microseconds), T2: float64(q.T2Microseconds), Error: float64(q.GateError), Duration: float64(q.GateNanoseconds),
			Misread: [2]float64{float64(q.ReadoutError), float64(q.ReadoutError)},
		})
	}
	gates := map[string]string{"CNOT": device.CX, "CZ": device.CZ, "ECR": device.ECR}
	for _, e := range spec.Edges {
		d.Edges = append(d.Edges, device.Edge{
			Qubits: [2]int{int(e.Qubits[0]), int(e.Qubits[1])}, Gate: gates[e.Gate], Error: float64(e.GateError), Duration: float64(e.GateNanoseconds),
		})
	}
	return d
}
