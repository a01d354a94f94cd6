known-failures:
  - cases: ["gpu.gpu*_to_nvvm.yaml::*"]
    builds: [iree-3.8, iree-3.9, iree-3.11]
    runners: [opt, lit]
    status: crash
    signature: SIGSEGV
    reason: &unloaded >-
      The patterns build NVVM ops, but the extension does not load that dialect. They work where the payload or the tool has loaded it.

  - cases: ["gpu.gpu*_to_nvvm.yaml::*"]
    builds: [iree-20240226.813]
    status: crash
    signature: isn't known in this MLIRContext
    reason: *unloaded
