import { type Codec, matching } from './codecs.js'
import { A_DURATION, DURATION } from './text/duration-text.js'

export { durationMs } from './text/duration-text.js'

export const duration: Codec<string> = matching(A_DURATION, DURATION)
