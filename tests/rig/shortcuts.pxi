# Cython that speed_up_emulator.py adds to rp2040py's processor. Each function gives the result of
# the emulator's own, without a call through Python. The PC must be little-endian, as the Pico is.

cdef enum:
    FLASH = 0x10000000
    RAM = 0x20000000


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


cdef inline unsigned int read_uint32(CortexM0Core core, long long address) except? 0xDEADBEEF:
    cdef unsigned char* memory = plain_memory(core, u32(address), 4)
    return (<unsigned int*> memory)[0] if memory else core.rp2040.read_uint32(address)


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
    else:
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
