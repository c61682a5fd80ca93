title: "The largest sum of a stretch"
timeLimitMs: 1000
memoryLimitMb: 256
