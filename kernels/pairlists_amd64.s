#include "go_asm.h"
#include "textflag.h"
#include "match_amd64.h"
#include "pairlists_amd64.h"

// SHORTER finds the shorter list of a and b, and puts its first cell in CX and
// its last in DX. A 32-bit shift takes its count from the key's low five bits.
#define SHORTER(a, b) \
	MOVQ    a, CX       \
	CMPL    a, b        \
	CMOVQCS b, CX       \
	SHLXL   CX, R15, DX \
	SHRQ    $32, CX     \
	ANDL    DX, CX      \
	NOTL    DX          \
	ADDL    CX, DX

// PROBE looks for the pair ab in the first and last vectors of the shorter
// list, which for most lists is all of it, and marks what it finds in Y1. It
// leaves the key in Y0, and DX above CX if there is more to scan.
#define PROBE(a, b) \
	SHORTER(a, b)                    \
	MOVL     a, BP                   \
	CMPL     a, b                    \
	CMOVLCC  b, BP                   \
	VMOVD    BP, X0                  \
	VPBROADCASTD X0, Y0              \
	VPCMPEQD (R12)(CX*4), Y0, Y2     \
	VPCMPEQD -28(R12)(DX*4), Y0, Y3  \
	VPOR     Y2, Y1, Y1              \
	VPOR     Y3, Y1, Y1              \
	SUBQ     $16, DX

// MIDDLE scans two more vectors, from the back, of a list that PROBE began.
#define MIDDLE \
	VPCMPEQD 4(R12)(DX*4), Y0, Y2   \
	VPCMPEQD -28(R12)(DX*4), Y0, Y3 \
	VPOR     Y2, Y1, Y1             \
	VPOR     Y3, Y1, Y1             \
	SUBQ     $16, DX

// FETCH_ENDS prefetches the first and last cells of the shorter list.
#define FETCH_ENDS(a, b) \
	SHORTER(a, b)          \
	PREFETCHT0 (R12)(CX*4) \
	PREFETCHT0 (R12)(DX*4)

#define FETCH_MIDDLE \
	SUBQ $16, DX \
	PREFETCHT0 (R12)(DX*4)

// func swapListsAVX2(m *PairLists, swaps *Swap, n int) (overlapping, applied int)
TEXT ·swapListsAVX2(SB), NOSPLIT, $8-40
	BEGIN(m+0(FP), swaps+8(FP), n+16(FP))
	MOVQ $0, overlapping+24(FP)
	XORL R14, R14
	MOVL $-1, R15

	PCALIGN $64

swap:
	FETCH
	FETCH_ENDS(R8, R10)
	ADDQ $32, CX
	CMPQ DX, CX
	JGT  fetch13

fetched13:
	FETCH_ENDS(R9, R11)
	ADDQ $32, CX
	CMPQ DX, CX
	JGT  fetch24

fetched24:
	LOAD(0)
	APART
	VPXOR Y1, Y1, Y1
	PROBE(R8, R10)
	CMPQ  DX, CX
	JGT   scan13

scanned13:
	PROBE(R9, R11)
	CMPQ DX, CX
	JGT  scan24

scanned24:
	VPTEST Y1, Y1
	JNE    next
	APPLY
	INCQ   R14

next:
	ADDQ $8, SI
	CMPQ SI, R13
	JCS  swap
	MOVQ R14, applied+32(FP)
	VZEROUPPER
	RET

overlap:
	INCQ overlapping+24(FP)
	JMP  next

fetch13:
	FETCH_MIDDLE
	CMPQ DX, CX
	JGT  fetch13
	JMP  fetched13

fetch24:
	FETCH_MIDDLE
	CMPQ DX, CX
	JGT  fetch24
	JMP  fetched24

scan13:
	MIDDLE
	CMPQ DX, CX
	JGT  scan13
	JMP  scanned13

scan24:
	MIDDLE
	CMPQ DX, CX
	JGT  scan24
	JMP  scanned24

// SEEK compares the list of e, which is one or two vectors long, with the key at
// the address key, and leaves the matches in v.
#define SEEK(e, key, v) \
	SHLXL        e, R15, DX             \
	RORXQ        $32, e, CX             \
	ANDL         DX, CX                 \
	NOTL         DX                     \
	ADDL         CX, DX                 \
	VPBROADCASTD key, Y0                \
	VPCMPEQD     (R12)(CX*4), Y0, v     \
	VPCMPEQD     -28(R12)(DX*4), Y0, Y0 \
	VPOR         Y0, v, v

// func swapShortListsAVX2(m *PairLists, swaps *Swap, n int) (overlapping, applied int)
TEXT ·swapShortListsAVX2(SB), NOSPLIT, $8-40
	BEGIN(m+0(FP), swaps+8(FP), n+16(FP))
	MOVQ m+0(FP), AX
	MOVB PairLists_Near(AX), BP
	MOVQ $0, overlapping+24(FP)
	XORL R14, R14
	MOVL $-1, R15

	PCALIGN $64

swap:
	TESTB BP, BP
	JNE   fetched
	FETCH

fetched:
	LOAD(0)
	APART
	SEEK(R8, (DI)(BX*8), Y1)
	SEEK(R11, (DI)(AX*8), Y2)
	VPOR   Y2, Y1, Y1
	VPTEST Y1, Y1
	JNE    next
	APPLY
	INCQ   R14

next:
	ADDQ $8, SI
	CMPQ SI, R13
	JCS  swap
	MOVQ R14, applied+32(FP)
	VZEROUPPER
	RET

overlap:
	INCQ overlapping+24(FP)
	JMP  next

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
