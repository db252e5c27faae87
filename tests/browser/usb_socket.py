"""A USB socket that only Chromium sees, in place of all the PC's devices. It runs under umockdev.

It prints the folder of its devices. Then each line of input plugs a Pico in, if it is the path of
a serial port, or unplugs it, if it is empty. That path must not be in /dev.
"""

import ctypes
import sys

DEVICE = b"/devices/pico/tty/ttyACM0"
# Chromium lists only devices whose numbers belong to a serial driver.
DESCRIPTION = """P: {device}
E: SUBSYSTEM=tty
E: DEVNAME={port}
E: MAJOR=4
E: MINOR=64
E: ID_VENDOR_ID=2e8a
E: ID_MODEL_ID=0005
E: ID_MODEL_ENC=Pico
E: ID_SERIAL_SHORT=1234
"""

if __name__ == "__main__":
    umockdev = ctypes.CDLL("libumockdev.so.0")
    umockdev.umockdev_testbed_new.restype = ctypes.c_void_p
    umockdev.umockdev_testbed_get_root_dir.restype = ctypes.c_char_p
    testbed = ctypes.c_void_p(umockdev.umockdev_testbed_new())
    print(umockdev.umockdev_testbed_get_root_dir(testbed).decode(), flush=True)
    for line in sys.stdin:
        if port := line.strip():
            description = DESCRIPTION.format(device=DEVICE.decode(), port=port).encode()
            assert umockdev.umockdev_testbed_add_from_string(testbed, description, None)
        else:
            umockdev.umockdev_testbed_uevent(testbed, b"/sys" + DEVICE, b"remove")
            umockdev.umockdev_testbed_remove_device(testbed, b"/sys" + DEVICE)
        print("done", flush=True)
    ctypes.CDLL("libgobject-2.0.so.0").g_object_unref(testbed)  # This removes the folder.
