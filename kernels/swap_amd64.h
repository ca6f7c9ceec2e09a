// R8 to R11 a1 to a4 of the swap in hand

// APART goes to the label overlap if the two pairs share a key.
#define APART \
	CMPL R8, R10 \
	JEQ  overlap \
	CMPL R8, R11 \
	JEQ  overlap \
	CMPL R9, R10 \
	JEQ  overlap \
	CMPL R9, R11 \
	JEQ  overlap
