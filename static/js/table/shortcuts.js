/** Which shortcut a key stands for, whatever the keyboard. It knows no page. */

/**
 * A Latin letter means itself, wherever the layout puts it. A letter of another script means the
 * Latin one that shares its key. Every script's digits are "digit".
 * @param {{key?: string, code?: string}} press A field's autofill sends neither.
 */
export function shortcutOf({ key = "", code = "" }) {
  if (/^\p{Nd}$/u.test(key)) return "digit";
  if (/^[?؟？]$/.test(key)) return "?";
  const otherScript = /^[\p{L}\p{M}]+$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (otherScript && code.startsWith("Key") ? code.slice(3) : key).toLowerCase();
}
