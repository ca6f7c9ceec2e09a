#include "go_asm.h"
#include "textflag.h"
#include "indexed_amd64.h"
#include "match_amd64.h"
#include "pairlists_amd64.h"

// R14 the IndexedLists   R15 matches found in sets
// Y10 matches found by comparing   Y11 pairs found present

// FETCH_LIST prefetches the first two cache lines of a list, and its own cell.
#define FETCH_LIST(e) \
	SHLXL      e, BP, DX    \
	RORXQ      $32, e, CX   \
	ANDL       DX, CX       \
	PREFETCHT0 (R12)(CX*4)  \
	NOTL       DX           \
	ANDL       $16, DX      \
	ADDL       DX, CX       \
	PREFETCHT0 (R12)(CX*4)

// PROBE adds to R15 whether the set at R10 holds the key at offset k of BX.
#define PROBE(k) \
	MOVL k(BX), CX           \
	SHRL $const_SizeBits, CX \
	MOVL CX, DX              \
	SHRL $6, DX              \
	MOVQ (R10)(DX*8), DX     \
	BTQ  CX, DX              \
	ADCL $0, R15

// SHORTER has BX walk the shorter of two lists, with AX cells left. It puts the
// other's entry in R8, and its key in Y12.
#define SHORTER(a, b) \
	MOVQ         a, R8    \
	MOVQ         b, R9    \
	MOVQ         R8, CX   \
	CMPL         R8, R9   \
	CMOVQHI      R9, R8   \
	CMOVQHI      CX, R9   \
	USED(R9, BX, AX)      \
	VMOVD        R8, X12  \
	VPBROADCASTD X12, Y12

// SEEK looks for the key of the longer of two lists in the shorter.
#define SEEK(a, b, more) \
	SHORTER(a, b)          \
more:                      \
	VPCMPEQD (BX), Y12, Y6 \
	VPSUBD   Y6, Y11, Y11  \
	ADDQ     $32, BX       \
	SUBL     $8, AX        \
	JHI      more

// PAIR does the same, and counts what the two lists share. It needs labels of its own.
#define PAIR(a, b, outer, inner, bySet, probe, end) \
	SHORTER(a, b)                                    \
	MOVL         R8, R10                             \
	SHRL         $const_SizeBits, R10                \
	CMPL         R10, IndexedLists_LastSet(R14)      \
	JLS          bySet                               \
	USED(R8, R10, R11)                               \
	MOVQ         R11, CX                             \
	IMULQ        AX, CX                              \
	CMPQ         CX, $const_MostCompared             \
	JHI          done                                \
outer:                                               \
	VMOVDQU      (BX), Y0                            \
	VPCMPEQD     Y0, Y12, Y6                         \
	VPSUBD       Y6, Y11, Y11                        \
	ROTATE                                           \
	XORL         CX, CX                              \
inner:                                               \
	TALLY((R10)(CX*4))                               \
	ADDL         $8, CX                              \
	CMPL         CX, R11                             \
	JCS          inner                               \
	ADDQ         $32, BX                             \
	SUBL         $8, AX                              \
	JHI          outer                               \
	JMP          end                                 \
bySet:                                               \
	IMULQ        IndexedLists_Stride(R14), R10       \
	SHLQ         $3, R10                             \
	ADDQ         IndexedLists_Sets(R14), R10         \
probe:                                               \
	VPCMPEQD     (BX), Y12, Y6                       \
	VPSUBD       Y6, Y11, Y11                        \
	PROBE(0); PROBE(4); PROBE(8); PROBE(12)          \
	PROBE(16); PROBE(20); PROBE(24); PROBE(28)       \
	ADDQ         $32, BX                             \
	SUBL         $8, AX                              \
	JHI          probe                               \
end:

// FLIPS moves the set of e from one partner to another. Without a set, it flips
// bits of the scratch set, which saves a branch.
#define FLIPS(e, from, to) \
	MOVL    e, BP                         \
	SHRL    $const_SizeBits, BP           \
	XORL    CX, CX                        \
	CMPL    BP, IndexedLists_LastSet(R14) \
	CMOVLHI CX, BP                        \
	IMULQ   IndexedLists_Stride(R14), BP  \
	SHLQ    $3, BP                        \
	ADDQ    IndexedLists_Sets(R14), BP    \
	FLIP(from)                            \
	FLIP(to)

#define FLIP(e) \
	MOVL e, CX               \
	SHRL $const_SizeBits, CX \
	XORL DX, DX              \
	BTSQ CX, DX              \
	SHRL $6, CX              \
	XORQ DX, (BP)(CX*8)

// func swapUnrelatedAVX2(m *IndexedLists, swaps *Swap, n int, apply bool, out *Stop)
TEXT ·swapUnrelatedAVX2(SB), NOSPLIT, $56-40
	BEGIN(m+0(FP), swaps+8(FP), n+16(FP))
	MOVQ  m+0(FP), R14
	MOVQ  (IndexedLists_Lengths+8)(R14), AX
	DECQ  AX
	MOVQ  AX, last-8(SP)
	VPXOR Y15, Y15, Y15

	PCALIGN $64

swap:
	CMPB PairLists_Near(R14), $0
	JNE  fetched
	FETCH
	MOVL $-1, BP
	FETCH_LIST(R8)
	FETCH_LIST(R9)
	FETCH_LIST(R10)
	FETCH_LIST(R11)

fetched:
	LOAD(0)
	APART
	MOVQ  R8, a1-16(SP)
	MOVQ  R9, a2-24(SP)
	MOVQ  R10, a3-32(SP)
	MOVQ  R11, a4-40(SP)
	XORL  R15, R15
	VPXOR Y10, Y10, Y10
	PAIR(a1-16(SP), a2-24(SP), outer12, inner12, bySet12, probe12, end12)
	PAIR(a3-32(SP), a4-40(SP), outer34, inner34, bySet34, probe34, end34)
	TOTAL
	VPXOR Y11, Y11, Y11
	ADDQ  R15, AX
	JNE   measure
	CMPB  IndexedLists_IgnoreNew(R14), $0
	JEQ   measure
	SEEK(a1-16(SP), a3-32(SP), more13)
	SEEK(a2-24(SP), a4-40(SP), more24)
	VPTEST Y11, Y11
	JNE    next
	JMP    unrelated

measure:
	MOVQ  AX, old-48(SP)
	XORL  R15, R15
	VPXOR Y10, Y10, Y10
	PAIR(a1-16(SP), a3-32(SP), outer13, inner13, bySet13, probe13, end13)
	PAIR(a2-24(SP), a4-40(SP), outer24, inner24, bySet24, probe24, end24)
	VPTEST Y11, Y11
	JNE    next
	TOTAL
	ADDQ   AX, R15
	MOVQ   old-48(SP), AX
	ORQ    R15, AX
	JNE    related

unrelated:
	CMPB   apply+24(FP), $0
	JEQ    next
	LOAD(0)
	APPLY
	MOVQ   out+32(FP), CX
	INCQ   Tally_Applied(CX)
	CMPL   IndexedLists_LastSet(R14), $0
	JEQ    next
	FLIPS(R8, R9, R10)
	FLIPS(R9, R8, R11)
	FLIPS(R10, R11, R8)
	FLIPS(R11, R10, R9)

next:
	ADDQ $8, SI
	CMPQ SI, R13
	JCS  swap

done:
	REPORT_DONE(swaps+8(FP), out+32(FP))
	VZEROUPPER
	RET

related:
	MOVQ out+32(FP), CX
	MOVQ R15, Stop_New(CX)
	MOVQ old-48(SP), AX
	MOVQ AX, Stop_Old(CX)
	JMP  done

overlap:
	MOVQ out+32(FP), CX
	INCQ Tally_Overlapping(CX)
	JMP  next
