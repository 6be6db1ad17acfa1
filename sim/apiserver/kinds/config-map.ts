import { utf8Length } from '../../../core/objects/utf8.js'
import { base64Length } from '../base64.js'
import { invalid, tooLong } from '../field-error.js'
import { MAX_DATA_BYTES, dataOf, totalBytes, validateImmutable, validateKeys } from './data-map.js'
import type { KindRules } from './rules.js'

export const configMapRules: KindRules = {
  validate(object, { old }) {
    const [data, binaryData] = [dataOf(object, 'data'), dataOf(object, 'binaryData')]
    const errors = validateImmutable(object, old, ['data', 'binaryData']).concat(validateKeys(data, 'data'))
    for (const key in binaryData) {
      if (Object.hasOwn(data, key))
        errors.push(invalid(`data[${key}]`, key, 'duplicate of key present in binaryData'))
    }
    const bytes = totalBytes(data, utf8Length) + totalBytes(binaryData, base64Length)
    return errors.concat(
      validateKeys(binaryData, 'binaryData'),
      bytes > MAX_DATA_BYTES ? tooLong('[]', MAX_DATA_BYTES) : [],
    )
  },
}
