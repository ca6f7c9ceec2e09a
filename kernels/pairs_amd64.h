#include "swap_amd64.h"

// SI swap in hand   DI pairs, of 32 bits a side

// LOAD reads the swap k places ahead: X to AX, Y to BX, a1 to a4 to R8 to R11.
#define LOAD(k) \
	MOVL (8*k)(SI), AX   \
	MOVL (8*k+4)(SI), BX \
	MOVL AX, CX          \
	XORL $1, CX          \
	MOVL (DI)(CX*4), R8  \
	MOVL (DI)(AX*4), R9  \
	MOVL (DI)(BX*4), R10 \
	MOVL -4(DI)(BX*4), R11
