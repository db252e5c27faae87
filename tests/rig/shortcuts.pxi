# Cython that speed_up_emulator.py adds to rp2040py's processor. Each function gives the result of
# the emulator's own, without a call through Python. The PC must be little-endian, as the Pico is.

from rp2040py.native._simulation_clock cimport SimulationClock

cdef enum:
    FLASH = 0x10000000
    RAM = 0x20000000
    PIO_BLOCKS = 0x502  # and the next, as the top 12 bits of their addresses
    SIO_PAGE = 0xD00000  # the top 24 bits of the addresses of the divider

# Where the divider's registers are in that page.
cdef enum:
    CPU_NUMBER = 0x00
    UNSIGNED_DIVIDEND = 0x60
    UNSIGNED_DIVISOR = 0x64
    SIGNED_DIVIDEND = 0x68
    SIGNED_DIVISOR = 0x6C
    QUOTIENT_OFFSET = 0x70
    REMAINDER_OFFSET = 0x74
    STATUS_OFFSET = 0x78

# They are kept after the processor's own 16.
cdef enum:
    DIVIDEND = 16
    DIVISOR, QUOTIENT, REMAINDER, STATUS, REGISTER_COUNT

cdef enum:
    READY = 1
    DIRTY = 2
    DIVISION_CYCLES = 8
    CYCLE_NANOSECONDS = 8
    LONGEST_RUN = 4096  # instructions

cdef bint pio_was_written = False


cdef inline unsigned int u32(long long number) noexcept:
    return <unsigned int> number


cdef inline int s32(long long number) noexcept:
    return <int> number


cdef inline unsigned char* plain_memory(CortexM0Core core, unsigned int at, unsigned int size) noexcept:
    """Return where the PC keeps these bytes, or NULL unless they are aligned, in RAM or flash."""
    if at & (size - 1):
        return NULL
    if at - <unsigned int> RAM < core.rp2040.ram_byte_size:
        return &core.rp2040._sram[at - RAM]
    if at - <unsigned int> FLASH < core.rp2040.flash_byte_size:
        return &core.rp2040._flash[at - FLASH]
    return NULL


cdef inline int divider_register(unsigned int offset) noexcept:
    if offset < QUOTIENT_OFFSET:
        return DIVISOR if offset == UNSIGNED_DIVISOR or offset == SIGNED_DIVISOR else DIVIDEND
    return QUOTIENT + (offset - QUOTIENT_OFFSET) // 4


cdef void write_to_divider(CortexM0Core core, unsigned int offset, unsigned int value) noexcept:
    cdef long long dividend, divisor
    core.registers[divider_register(offset)] = value
    core.registers[STATUS] = READY | DIRTY
    if offset < QUOTIENT_OFFSET:
        core.cycles += DIVISION_CYCLES
        dividend, divisor = core.registers[DIVIDEND], core.registers[DIVISOR]
        if divisor == 0:
            core.registers[QUOTIENT] = u32(-1 if dividend else 1)
            core.registers[REMAINDER] = u32(dividend)
            return
        if offset >= SIGNED_DIVIDEND:
            dividend, divisor = s32(dividend), s32(divisor)
        core.registers[QUOTIENT] = u32(dividend // divisor)  # Here these round as they do in C.
        core.registers[REMAINDER] = u32(dividend % divisor)


cdef inline unsigned int read_uint32(CortexM0Core core, long long address) except? 0xDEADBEEF:
    cdef unsigned char* memory = plain_memory(core, u32(address), 4)
    cdef unsigned int offset = address & 0xFF
    if memory:
        return (<unsigned int*> memory)[0]
    if u32(address) >> 8 == SIO_PAGE:
        if offset == CPU_NUMBER:
            return 0
        if UNSIGNED_DIVIDEND <= offset <= STATUS_OFFSET:
            if offset == QUOTIENT_OFFSET:
                core.registers[STATUS] &= ~DIRTY
            return core.registers[divider_register(offset)]
    return core.rp2040.read_uint32(address)


cdef inline unsigned int read_uint16(CortexM0Core core, long long address) except? 0xDEADBEEF:
    cdef unsigned char* memory = plain_memory(core, u32(address), 2)
    return (<unsigned short*> memory)[0] if memory else core.rp2040.read_uint16(address)


cdef inline unsigned int read_uint8(CortexM0Core core, long long address) except? 0xDEADBEEF:
    cdef unsigned char* memory = plain_memory(core, u32(address), 1)
    return memory[0] if memory else core.rp2040.read_uint8(address)


cdef inline int write_uint32(CortexM0Core core, long long address, long long value) except -1:
    cdef unsigned char* memory = plain_memory(core, u32(address), 4)
    if memory:
        (<unsigned int*> memory)[0] = u32(value)
    elif u32(address) >> 8 == SIO_PAGE and UNSIGNED_DIVIDEND <= address & 0xFF < STATUS_OFFSET:
        write_to_divider(core, address & 0xFF, u32(value))
    else:
        global pio_was_written
        pio_was_written |= u32(address) >> 21 == PIO_BLOCKS >> 1
        core.rp2040.write_uint32(address, value)
    return 0


cdef inline int write_uint8(CortexM0Core core, long long address, long long value) except -1:
    cdef unsigned char* memory = plain_memory(core, u32(address), 1)
    if memory:
        memory[0] = <unsigned char> value
    else:
        core.rp2040.write_uint8(address, value)
    return 0


cdef inline bint condition_holds(CortexM0Core core, unsigned int condition) noexcept:
    """Arm's conditions come in pairs, of which the second is the opposite of the first."""
    cdef unsigned int pair = condition >> 1
    cdef bint holds
    if pair == 0:
        holds = core.z
    elif pair == 1:
        holds = core.c
    elif pair == 2:
        holds = core.n
    elif pair == 3:
        holds = core.v
    elif pair == 4:
        holds = core.c and not core.z
    elif pair == 5:
        holds = core.n == core.v
    elif pair == 6:
        holds = core.n == core.v and not core.z
    else:
        return True
    return not holds if condition & 1 else holds


def run_to_next_event(CortexM0Core core):
    """Run until the processor rests, an alarm rings or a PIO block may have been started."""
    global pio_was_written
    cdef SimulationClock clock = core.rp2040.clock
    cdef double nanoseconds
    cdef int count
    pio_was_written = False
    for count in range(LONGEST_RUN):
        nanoseconds = CYCLE_NANOSECONDS * execute_one(core)
        if clock._next_alarm is not None and clock._next_alarm.nanos <= clock._nanos_counter + nanoseconds:
            clock.tick(nanoseconds)
            return
        clock._nanos_counter += nanoseconds
        if core.waiting or pio_was_written:
            return


cdef inline int execute_one(CortexM0Core core) except -1:
    """The usual case of `execute_instruction`: a 16-bit instruction, and no interrupt."""
    cdef unsigned int at = core.registers[15] & 0xFFFFFFFEU
    cdef unsigned int opcode = read_uint16(core, at)
    cdef OpHandler handler = DISPATCH_TABLE[opcode]
    cdef int cycles
    if core.interrupts_updated or opcode >= 0xE800 or handler == NULL:
        return core.execute_instruction()
    core.registers[15] += 2
    cycles = handler(core, opcode, 0, at)
    core.cycles += cycles
    return cycles
