#include "go_asm.h"
#include "textflag.h"
#include "match_amd64.h"
#include "pairlists_amd64.h"

// SHORT loads the list of e, which is one vector long, into v.
#define SHORT(e, v) \
	MOVQ    e, CX   \
	SHRQ    $35, CX \
	SHLQ    $5, CX  \
	VMOVDQU (R12)(CX*1), v

// MEET marks in Y10 what the list of a shares with Y4, Y5, Y11 and Y12, and
// whether it holds the key of b.
#define MEET(a, b) \
	SHORT(a, Y0)          \
	VMOVD    b, X6        \
	VPBROADCASTD X6, Y6   \
	VPCMPEQD Y0, Y6, Y6   \
	VPOR     Y6, Y10, Y10 \
	ROTATE                \
	MATCH(Y4)             \
	VPOR     Y6, Y10, Y10 \
	MATCH(Y5)             \
	VPOR     Y6, Y10, Y10 \
	MATCH(Y11)            \
	VPOR     Y6, Y10, Y10 \
	MATCH(Y12)            \
	VPOR     Y6, Y10, Y10

// func swapStrangersAVX2(m *PairLists, swaps *Swap, n int, apply bool) int
TEXT ·swapStrangersAVX2(SB), NOSPLIT, $0-40
	BEGIN(m+0(FP), swaps+8(FP), n+16(FP))
	MOVB  apply+24(FP), R14
	VPXOR Y15, Y15, Y15

	PCALIGN $64

swap:
	FETCH
	LOAD(0)

	// The smallest size is 2^3, and any other sets one of bits 2 to 4.
	MOVL  R8, CX
	ORL   R9, CX
	ORL   R10, CX
	ORL   R11, CX
	TESTB $0x1c, CX
	JNE   done

	SHORT(R9, Y4)
	SHORT(R10, Y11)
	VPERMQ $0x4e, Y4, Y5
	VPERMQ $0x4e, Y11, Y12
	VPXOR  Y10, Y10, Y10
	MEET(R8, R10)
	MEET(R11, R9)
	VPTEST Y10, Y10
	JNE    done
	TESTB  R14, R14
	JEQ    next
	APPLY

next:
	ADDQ $8, SI
	CMPQ SI, R13
	JCS  swap

done:
	SUBQ swaps+8(FP), SI
	SHRQ $3, SI
	MOVQ SI, ret+32(FP)
	VZEROUPPER
	RET

// MASK puts in a byte of AX the entries of v that equal one of Y0 to Y3, or of
// those with their halves exchanged. Y5 is scratch.
#define MASK(v, shift) \
	VPERMQ    $0x4e, v, Y5   \
	MATCH(Y5)                \
	VPERMQ    $0x4e, Y6, Y5  \
	MATCH(v)                 \
	VPOR      Y5, Y6, Y6     \
	VMOVMSKPS Y6, CX         \
	SHLL      $shift, CX     \
	ORL       CX, AX

// HOLDS marks in Y10 whether the list in Y0 holds the key of b.
#define HOLDS(b) \
	VMOVD        b, X6      \
	VPBROADCASTD X6, Y6     \
	VPCMPEQD     Y0, Y6, Y6 \
	VPOR         Y6, Y10, Y10

// func meetAVX2(cells *uint32, a1, a2, a3, a4 Entry) (shared Shared, present bool)
TEXT ·meetAVX2(SB), NOSPLIT, $0-45
	MOVQ  cells+0(FP), R12
	MOVQ  a1+8(FP), R8
	MOVQ  a2+16(FP), R9
	MOVQ  a3+24(FP), R10
	MOVQ  a4+32(FP), R11
	XORL  AX, AX
	VPXOR Y15, Y15, Y15
	VPXOR Y10, Y10, Y10
	SHORT(R9, Y4)
	SHORT(R10, Y11)
	SHORT(R8, Y0)
	HOLDS(R10)
	ROTATE
	MASK(Y4, 0)
	MASK(Y11, 16)
	SHORT(R11, Y0)
	HOLDS(R9)
	ROTATE
	MASK(Y11, 8)
	MASK(Y4, 24)
	MOVL   AX, shared+40(FP)
	VPTEST Y10, Y10
	SETNE  present+44(FP)
	VZEROUPPER
	RET
