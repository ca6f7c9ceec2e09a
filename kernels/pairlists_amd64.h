#include "swap_amd64.h"

// SI swap in hand   R13 end of the swaps   DI pairs   R12 cells

#define BEGIN(m, swaps, n) \
	MOVQ m, AX                    \
	MOVQ PairLists_Pairs(AX), DI  \
	MOVQ PairLists_Cells(AX), R12 \
	MOVQ swaps, SI                \
	MOVQ n, AX                    \
	LEAQ (SI)(AX*8), R13

// LOAD reads the swap k places ahead: X to AX, Y to BX, a1 to a4 to R8 to R11.
#define LOAD(k) \
	MOVL (8*k)(SI), AX   \
	MOVL (8*k+4)(SI), BX \
	MOVL AX, CX          \
	XORL $1, CX          \
	MOVQ (DI)(CX*8), R8  \
	MOVQ (DI)(AX*8), R9  \
	MOVQ (DI)(BX*8), R10 \
	MOVQ -8(DI)(BX*8), R11

#define FETCH_CELL(e) \
	RORXQ $32, e, CX \
	MOVL  CX, CX     \
	PREFETCHT0 (R12)(CX*4)

// FETCH prefetches the pairs of a distant swap and the cells of a nearer one,
// whose entries it leaves in R8 to R11.
#define FETCH \
	MOVL (8*const_Lookahead)(SI), AX   \
	MOVL (8*const_Lookahead+4)(SI), BX \
	PREFETCHT0 (DI)(AX*8)              \
	PREFETCHT0 (DI)(BX*8)              \
	LOAD(const_Lookahead/2)            \
	FETCH_CELL(R8)                     \
	FETCH_CELL(R9)                     \
	FETCH_CELL(R10)                    \
	FETCH_CELL(R11)

#define STORE(e, partner) \
	MOVQ e, CX   \
	SHRQ $32, CX \
	MOVL partner, (R12)(CX*4)

#define APPLY \
	STORE(R8, R10)       \
	STORE(R10, R8)       \
	STORE(R9, R11)       \
	STORE(R11, R9)       \
	MOVQ R10, (DI)(AX*8) \
	MOVQ R9, (DI)(BX*8)

// REPORT_DONE stores in a tally how many swaps lie before the one in hand, and leaves the tally in CX.
#define REPORT_DONE(swaps, tally) \
	MOVQ tally, CX \
	SUBQ swaps, SI \
	SHRQ $3, SI    \
	MOVQ SI, Tally_Done(CX)
