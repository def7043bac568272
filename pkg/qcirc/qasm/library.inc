// The gates of qelib1.inc, stdgates.inc and Qiskit that are not in the gate
// table, each up to a global phase.

gate id a { }
gate u0(length) a { }
gate gphase(phase) { }

gate U(theta, phi, lambda) a { rz(lambda) a; ry(theta) a; rz(phi) a; }
gate u(theta, phi, lambda) a { U(theta, phi, lambda) a; }
gate u3(theta, phi, lambda) a { U(theta, phi, lambda) a; }
gate u2(phi, lambda) a { rz(lambda - pi) a; h a; rz(phi) a; }
gate p(lambda) a { rz(lambda) a; }
gate u1(lambda) a { rz(lambda) a; }
gate phase(lambda) a { rz(lambda) a; }
gate r(theta, phi) a { rz(-phi) a; rx(theta) a; rz(phi) a; }
gate sxdg a { sx a; x a; }

gate CX c, a { cx c, a; }
gate cy c, a { sdg a; cx c, a; s a; }
gate ch c, a { ry(pi/4) a; cx c, a; ry(-pi/4) a; }
gate cp(lambda) c, a { rz(lambda/2) c; crz(lambda) c, a; }
gate cu1(lambda) c, a { cp(lambda) c, a; }
gate cphase(lambda) c, a { cp(lambda) c, a; }
gate cs c, a { cp(pi/2) c, a; }
gate csdg c, a { cp(-pi/2) c, a; }
gate csx c, a { t c; crx(pi/2) c, a; }
gate cu(theta, phi, lambda, gamma) c, a {
  rz(gamma + (lambda + phi)/2) c;
  rz((lambda - phi)/2) a;
  cx c, a;
  rz(-(lambda + phi)/2) a; ry(-theta/2) a;
  cx c, a;
  ry(theta/2) a; rz(phi) a;
}
gate cu3(theta, phi, lambda) c, a { cu(theta, phi, lambda, 0) c, a; }

gate rzx(theta) a, b { rxz(theta) b, a; }
gate swap a, b { cx a, b; cx b, a; cx a, b; }
gate dcx a, b { cx a, b; cx b, a; }
gate iswap a, b { s a; s b; h a; dcx a, b; h b; }
gate ecr a, b { s a; sx b; cx a, b; x a; }

// A phase where all qubits are 1 is a phase on each parity of them.
gate ccz a, b, c {
  t a; t b; t c;
  cx a, b; tdg b; cx a, b;
  cx a, c; tdg c; cx b, c; t c; cx a, c; tdg c; cx b, c;
}
gate ccx a, b, c { h c; ccz a, b, c; h c; }
gate cswap c, a, b { cx b, a; ccx c, a, b; cx b, a; }

// Each of these adds the parities that hold its last qubit, in Gray code order.
gate c2phase(lambda) a, b, c {
  cp(lambda/2) a, b;
  crz(lambda/2) a, c; cx b, c; crz(-lambda/2) a, c; cx b, c;
}
gate c3phase(lambda) a, b, c, d {
  c2phase(lambda/2) a, b, c;
  rz(lambda/8) d; cx a, d; rz(-lambda/8) d; cx b, d; rz(lambda/8) d; cx a, d; rz(-lambda/8) d; cx c, d;
  rz(lambda/8) d; cx a, d; rz(-lambda/8) d; cx b, d; rz(lambda/8) d; cx a, d; rz(-lambda/8) d; cx c, d;
}
gate c3x a, b, c, d { h d; c3phase(pi) a, b, c, d; h d; }
gate c3sqrtx a, b, c, d { h d; c3phase(pi/2) a, b, c, d; h d; }
gate c4x a, b, c, d, e {
  csx d, e; c3x a, b, c, d;
  tdg d; crx(-pi/2) d, e; c3x a, b, c, d;
  c3sqrtx a, b, c, e;
}

// Toffoli gates up to relative phases (Maslov 2016).
gate rccx a, b, c { h c; t c; cx b, c; tdg c; cx a, c; t c; cx b, c; tdg c; h c; }
gate rc3x a, b, c, d {
  h d; t d; cx c, d; tdg d; h d;
  cx a, d; t d; cx b, d; tdg d; cx a, d; t d; cx b, d; tdg d;
  h d; t d; cx c, d; tdg d; h d;
}
