import { randomInt } from 'node:crypto'
import { type RandomText, randomTextFrom } from '../../core/runtime/io/random-text.js'

export const secureText: RandomText = randomTextFrom((limit) => randomInt(limit))
