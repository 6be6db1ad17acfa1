import { isFields } from '../../../core/objects/json/fields.js'
import { utf8Length } from '../../../core/objects/text/utf8.js'
import { base64Length } from '../../../core/objects/text/base64.js'
import { invalid, tooLong } from '../contract/field-error.js'
import { MAX_DATA_BYTES, dataOf, totalBytes, validateImmutable, validateKeys } from './data-map.js'
import type { KindRules } from '../contract/kind-rules.js'

export const configMapRules: KindRules = {
  validate(object, { old, sent }) {
    const [data, binaryData] = [dataOf(object, 'data'), dataOf(object, 'binaryData')]
    // To this check alone, an empty `binaryData` is not an absent one.
    const compared = isFields(sent?.binaryData) ? { ...object, binaryData } : object
    const errors = [
      ...validateImmutable(compared, old, ['data', 'binaryData']),
      ...validateKeys(data, 'data'),
    ]
    for (const key in binaryData) {
      if (Object.hasOwn(data, key))
        errors.push(invalid(`data[${key}]`, key, 'duplicate of key present in binaryData'))
    }
    for (const error of validateKeys(binaryData, 'binaryData')) errors.push(error)
    const bytes = totalBytes(data, utf8Length) + totalBytes(binaryData, base64Length)
    if (bytes > MAX_DATA_BYTES) errors.push(tooLong('[]', MAX_DATA_BYTES))
    return errors
  },
}
