#include "go_asm.h"
#include "textflag.h"
#include "pairs_amd64.h"

// The number of bits in each nibble, for VPSHUFB.
DATA nibbleBits<>+0(SB)/8, $0x0302020102010100
DATA nibbleBits<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleBits<>(SB), RODATA|NOPTR, $16

DATA lowNibble<>+0(SB)/1, $0x0f
GLOBL lowNibble<>(SB), RODATA|NOPTR, $1

// COUNT adds the popcount of each byte of v to the bytes of sum.
#define COUNT(v, sum) \
	VPSRLW  $4, v, Y4   \
	VPAND   Y13, v, v   \
	VPAND   Y13, Y4, Y4 \
	VPSHUFB v, Y14, v   \
	VPSHUFB Y4, Y14, Y4 \
	VPADDB  v, sum, sum \
	VPADDB  Y4, sum, sum

// SIGNS takes one vector of (R8 − R9)·(R10 − R11), k bytes after word AX. It marks
// the entries that are not 0 in Y2, and the negative ones in Y0.
#define SIGNS(k) \
	VMOVDQU k(R8)(AX*8), Y0      \
	VMOVDQU k(R10)(AX*8), Y1     \
	VPXOR   k(R9)(AX*8), Y0, Y2  \
	VPXOR   k(R11)(AX*8), Y1, Y3 \
	VPAND   Y3, Y2, Y2           \
	VPXOR   Y1, Y0, Y0           \
	VPAND   Y2, Y0, Y0

// TALLY counts those marks in the bytes of Y8 and Y9.
#define TALLY \
	COUNT(Y2, Y8) \
	COUNT(Y0, Y9)

// OVERLAY lays them over those in Y5 and Y6, and marks in Y7 where two have met.
#define OVERLAY \
	VPAND Y2, Y5, Y3 \
	VPOR  Y3, Y7, Y7 \
	VPOR  Y2, Y5, Y5 \
	VPOR  Y0, Y6, Y6

// FOLD adds what Y8 and Y9 have counted to Y11. Y12 is zero.
#define FOLD \
	VPSADBW Y12, Y8, Y8 \
	VPSADBW Y12, Y9, Y9 \
	VPADDQ  Y9, Y9, Y9  \
	VPSUBQ  Y9, Y8, Y8  \
	VPADDQ  Y8, Y11, Y11

// SUM adds up the entries of Y11.
#define SUM(to) \
	VEXTRACTI128 $1, Y11, X0 \
	VPADDQ  X11, X0, X0      \
	VPSHUFD $0x4e, X0, X1    \
	VPADDQ  X1, X0, X0       \
	VMOVQ   X0, to

// func dotAVX2(p, q, r, s *uint64, words int) int
TEXT ·dotAVX2(SB), NOSPLIT, $0-48
	MOVQ p+0(FP), R8
	MOVQ q+8(FP), R9
	MOVQ r+16(FP), R10
	MOVQ s+24(FP), R11
	MOVQ words+32(FP), DX
	VBROADCASTI128 nibbleBits<>(SB), Y14
	VPBROADCASTB   lowNibble<>(SB), Y13
	VPXOR Y12, Y12, Y12
	VPXOR Y11, Y11, Y11
	XORL  AX, AX

stretch:
	// A byte gains at most 8 a vector, so it holds 31 vectors' counts.
	LEAQ    124(AX), CX
	CMPQ    CX, DX
	CMOVQGT DX, CX
	VPXOR   Y8, Y8, Y8
	VPXOR   Y9, Y9, Y9

vector:
	SIGNS(0)
	TALLY
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     vector

	FOLD
	CMPQ    AX, DX
	JLT     stretch

	SUM(AX)
	MOVQ AX, ret+40(FP)
	VZEROUPPER
	RET

// ROW puts in to the address of the row of a. R14 is the PairRows, and R12 its words.
#define ROW(a, to) \
	MOVQ  a, to                   \
	IMULQ PairRows_Stride(R14), to \
	LEAQ  (R12)(to*8), to

// BIT adds to sum whether a row holds b.
#define BIT(row, b, sum) \
	MOVL b, CX           \
	SHRL $6, CX          \
	MOVQ (row)(CX*8), CX \
	BTQ  b, CX           \
	ADCQ $0, sum

// COLUMN flips the bit of a in two rows.
#define COLUMN(a, first, second) \
	XORL AX, AX              \
	BTSQ a, AX               \
	SHRL $6, a               \
	XORQ AX, (first)(a*8)    \
	XORQ AX, (second)(a*8)

// ROWS turns a1 to a4, in R8 to R11, into their rows in BX, DX, BP and R15.
#define ROWS \
	ROW(R8, BX)  \
	ROW(R9, DX)  \
	ROW(R10, BP) \
	ROW(R11, R15)

#define FETCH_LINES \
	PREFETCHT0 (BX)(AX*8) \
	PREFETCHT0 (DX)(AX*8) \
	PREFETCHT0 (BP)(AX*8) \
	PREFETCHT0 (R15)(AX*8)

// func swapCoveredAVX2(m *PairRows, swaps *Swap, n int, odds *Odds, out *Tally)
TEXT ·swapCoveredAVX2(SB), NOSPLIT, $40-40
	MOVQ m+0(FP), R14
	MOVQ PairRows_Pairs(R14), DI
	MOVQ PairRows_Words(R14), R12
	MOVQ swaps+8(FP), SI
	MOVQ n+16(FP), R13 // the swaps left
	VBROADCASTI128 nibbleBits<>(SB), Y14
	VPBROADCASTB   lowNibble<>(SB), Y13
	VPXOR Y12, Y12, Y12

	PCALIGN $64

swap:
	MOVL (8*const_Lookahead)(SI), AX
	MOVL (8*const_Lookahead+4)(SI), BX
	PREFETCHT0 (DI)(AX*4)
	PREFETCHT0 (DI)(BX*4)
	LOAD(0)
	APART
	ROWS
	XORL AX, AX
	BIT(BX, R10, AX)
	BIT(DX, R11, AX)
	JNE  next
	BIT(BX, R11, AX)
	BIT(DX, R10, AX)
	MOVQ AX, diagonals-8(SP)
	MOVQ BX, row1-16(SP)
	MOVQ DX, row2-24(SP)
	MOVQ BP, row3-32(SP)
	MOVQ R15, row4-40(SP)

	// The rows of a later swap are fetched a line at a time, while these are multiplied.
	LOAD(2)
	ROWS
	MOVQ  row1-16(SP), R8
	MOVQ  row4-40(SP), R9
	MOVQ  row3-32(SP), R10
	MOVQ  row2-24(SP), R11
	VPXOR Y11, Y11, Y11
	XORL  AX, AX
	CMPB  PairRows_Sparse(R14), $0
	JEQ   stretch

	// A few marks seldom fall at one place of their vectors, so they can be counted together.
	VPXOR Y5, Y5, Y5
	VPXOR Y6, Y6, Y6
	VPXOR Y7, Y7, Y7

overlaid:
	FETCH_LINES
	SIGNS(0)
	OVERLAY
	SIGNS(32)
	OVERLAY
	ADDQ $8, AX
	CMPQ AX, PairRows_Length(R14)
	JLT  overlaid

	XORL   AX, AX
	VPTEST Y7, Y7
	JNE    stretch
	VPXOR  Y8, Y8, Y8
	VPXOR  Y9, Y9, Y9
	COUNT(Y5, Y8)
	COUNT(Y6, Y9)
	FOLD
	JMP    counted

stretch:
	LEAQ    120(AX), CX
	CMPQ    CX, PairRows_Length(R14)
	CMOVQGT PairRows_Length(R14), CX
	VPXOR   Y8, Y8, Y8
	VPXOR   Y9, Y9, Y9

line:
	FETCH_LINES
	SIGNS(0)
	TALLY
	SIGNS(32)
	TALLY
	ADDQ $8, AX
	CMPQ AX, CX
	JLT  line

	FOLD
	CMPQ AX, PairRows_Length(R14)
	JLT  stretch

counted:
	SUM(DX)
	MOVQ    diagonals-8(SP), AX
	SUBQ    AX, DX
	SUBQ    AX, DX
	MOVQ    odds+24(FP), CX
	MOVWLZX (Odds_Luck-2)(CX)(R13*2), BX
	MOVQ    Odds_Price(CX), AX
	IMULQ   DX, AX
	ADDQ    BX, AX
	JLT     done

	MOVQ out+32(FP), CX
	INCQ Tally_Applied(CX)
	ADDQ DX, Tally_Triangles(CX)
	LOAD(0)
	MOVL R10, (DI)(AX*4)
	MOVL R9, (DI)(BX*4)
	MOVQ row1-16(SP), BX
	MOVQ row2-24(SP), DX
	MOVQ row3-32(SP), BP
	MOVQ row4-40(SP), R15
	COLUMN(R8, DX, BP)
	COLUMN(R11, DX, BP)
	COLUMN(R9, BX, R15)
	COLUMN(R10, BX, R15)

next:
	ADDQ $8, SI
	DECQ R13
	JNE  swap

done:
	MOVQ n+16(FP), AX
	SUBQ R13, AX
	MOVQ out+32(FP), CX
	MOVQ AX, Tally_Done(CX)
	VZEROUPPER
	RET

overlap:
	MOVQ out+32(FP), CX
	INCQ Tally_Overlapping(CX)
	JMP  next
