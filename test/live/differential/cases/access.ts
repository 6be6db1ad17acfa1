import fc from 'fast-check'
import { roleSequences, signingSequences } from '../generators/access.js'

const some = (sequences, numRuns) =>
  fc
    .sample(sequences, { seed: 1, numRuns, unbiased: true })
    .map((sequence, index) => ({ ...sequence, name: `${sequence.name} ${index + 1}` }))

export default [...some(roleSequences, 6), ...some(signingSequences, 3)]
