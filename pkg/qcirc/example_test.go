package qcirc_test

import (
	"fmt"
	"log"

	"qdd.dev/qdd/pkg/qcirc"
)

func Example() {
	c, err := qcirc.Parse("H=0=nop=nop@CNOT=1=0=nop")
	if err != nil {
		log.Fatal(err)
	}
	c = append(c, qcirc.CRY.OnPair(2, 1).At(0.5))
	fmt.Println(c)
	fmt.Printf("%+v\n", c.Size())
	// Output:
	// H=0=nop=nop@CNOT=1=0=nop@CRY=2=1=0.5
	// {Gates:3 CNOTs:3 Depth:3 Parameters:1}
}
