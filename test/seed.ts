import fc from 'fast-check'

// Fixed, so that a failure repeats. Set FC_SEED to explore.
fc.configureGlobal({ seed: Number(process.env.FC_SEED ?? 1) })
