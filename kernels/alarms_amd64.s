#include "go_asm.h"
#include "textflag.h"
#include "pairlists_amd64.h"

// R14 the Alarms   R15 the next of their times   Y11 pairs found present

// ORDER puts the higher of two keys, whose list is the shorter, in high, and the other in low.
#define ORDER(a, b, high, low) \
	MOVL    a, high   \
	MOVL    b, low    \
	CMPL    a, b      \
	CMOVLCS b, high   \
	CMOVLCS a, low

// CELLS puts the first cell of a key's list in first, and how many can be in use in n. It uses CX.
#define CELLS(key, first, n) \
	MOVL    key, CX                     \
	SHRL    $const_SizeBits, CX         \
	SHLXL   key, CX, first              \
	MOVL    Alarms_Coarse(R14), n       \
	SHRXL   n, CX, CX                   \
	MOVQ    Alarms_Bounds(R14), n       \
	MOVL    (n)(CX*4), n                \
	XORL    CX, CX                      \
	BTSL    key, CX                     \
	CMPL    CX, n                       \
	CMOVLCS CX, n                       \
	TZCNTL  CX, CX                      \
	ADDL    Alarms_Starts(R14)(CX*4), first

// SEEK marks in Y11 whether two keys are paired. It uses AX to DX, and BP. Reading two
// vectors, or the same one twice, leaves a branch that is seldom taken.
#define SEEK(a, b, more, end) \
	ORDER(a, b, DX, BP)             \
	VMOVD        BP, X12            \
	VPBROADCASTD X12, Y12           \
	CELLS(DX, BX, AX)               \
	LEAL         8(BX), CX          \
	CMPL         AX, $8             \
	CMOVLLS      BX, CX             \
	VPCMPEQD     (R12)(BX*4), Y12, Y6 \
	VPCMPEQD     (R12)(CX*4), Y12, Y7 \
	VPOR         Y6, Y11, Y11       \
	VPOR         Y7, Y11, Y11       \
	SUBL         $16, AX            \
	JLS          end                \
more:                               \
	VPCMPEQD     64(R12)(BX*4), Y12, Y6 \
	VPCMPEQD     96(R12)(BX*4), Y12, Y7 \
	VPOR         Y6, Y11, Y11       \
	VPOR         Y7, Y11, Y11       \
	ADDQ         $16, BX            \
	SUBL         $16, AX            \
	JHI          more               \
end:

// func swapAlarmedAVX2(m *PairLists, swaps *Swap, n int, a *Alarms, out *Tally) bool
TEXT ·swapAlarmedAVX2(SB), NOSPLIT, $24-41
	BEGIN(m+0(FP), swaps+8(FP), n+16(FP))
	MOVQ a+24(FP), R14
	MOVQ Alarms_Times(R14), R15
	MOVQ Alarms_Next(R14), AX
	LEAQ (R15)(AX*4), R15
	MOVB $0, ret+40(FP)

	PCALIGN $64

swap:
	FETCH
	LOAD(0)
	APART
	VPXOR  Y11, Y11, Y11
	SEEK(R8, R10, more13, end13)
	SEEK(R9, R11, more24, end24)
	VPTEST Y11, Y11
	JNE    next

	// The first pair's cells are BX and AX on, and the second's R9 and R8 on.
	ORDER(R8, R9, DX, BP)
	MOVL BP, other12-4(SP)
	CELLS(DX, BX, AX)
	ORDER(R10, R11, DX, BP)
	MOVL BP, other34-8(SP)
	CELLS(DX, R9, R8)
	MOVL AX, R10
	MOVL BX, R11
	ADDL R10, R8
	ADDL Alarms_Clock(R14), R8
	CMPL R8, Alarms_Horizon(R14)
	JHI  done
	SUBL R10, R9
	CMPL (R15), R8
	JCS  ring

quiet:
	MOVL R8, Alarms_Clock(R14)
	LOAD(0)
	APPLY
	MOVQ out+32(FP), CX
	INCQ Tally_Applied(CX)

next:
	ADDQ $8, SI
	CMPQ SI, R13
	JCS  swap

done:
	REPORT_DONE(swaps+8(FP), out+32(FP))
	SUBQ Alarms_Times(R14), R15
	SHRQ $2, R15
	MOVQ R15, Alarms_Next(R14)
	VZEROUPPER
	RET

	// R10 is the number of the first pair's cells, and R11 or R9 turns a tick into a cell.
ring:
	MOVL    (R15), CX
	SUBL    Alarms_Clock(R14), CX
	MOVL    R11, AX
	MOVL    other12-4(SP), BX
	CMPL    CX, R10
	CMOVLCC R9, AX
	CMOVLCC other34-8(SP), BX
	ADDL    CX, AX
	MOVL    (R12)(AX*4), AX

	// Padding is taken for the other key itself, which is not its own partner.
	TESTL   AX, AX
	CMOVLEQ BX, AX
	SEEK(AX, BX, moreShared, endShared)
	VPTEST  Y11, Y11
	JNE     found
	ADDQ    $4, R15
	CMPL    (R15), R8
	JCS     ring
	JMP     quiet

found:
	MOVB $1, ret+40(FP)
	JMP  done

overlap:
	MOVQ out+32(FP), CX
	INCQ Tally_Overlapping(CX)
	JMP  next
