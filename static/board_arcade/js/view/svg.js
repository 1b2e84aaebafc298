const SVG = "http://www.w3.org/2000/svg";

export function shape(tag, attributes = {}, ...children) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** A keyframe that puts a shape at a point of the board. */
export const frame = ([x, y], scale = 1, degrees = 0) => ({
  transform: `translate(${x}px, ${y}px) scale(${scale}) rotate(${degrees}deg)`,
});
