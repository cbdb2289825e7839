// The images of a pixel failure: each whole and close up, with the judged pixel marked.

const CLOSE_UP_SIDE = 7; // pixels

function pixelsOf(image) {
  const [width, height] = [image.naturalWidth, image.naturalHeight];
  const context = el("canvas", { width, height }).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  return (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
}

// For results that do not say which pixel they speak of. The wrong ones are red.
function firstWrongPixel(colourAt, { width, height }) {
  for (let y = 0; y < height; ++y) {
    for (let x = 0; x < width; ++x) if (colourAt(x, y)[0] > colourAt(x, y)[1]) return { x, y };
  }
  return null;
}

// Shows the part of the image that `area` bounds, in pixels, with a frame round `marked`.
function magnified(image, size, area, marked) {
  const box = (x, y, width, height) => `left: ${(100 * (x - area.x)) / area.width}%; top: ${(100 * (y - area.y)) / area.height}%;` +
    `width: ${(100 * width) / area.width}%; height: ${(100 * height) / area.height}%`;
  return el("div.pixels", { style: `aspect-ratio: ${area.width} / ${area.height}` },
    el("img", { src: image.src, alt: image.alt, style: box(0, 0, size.width, size.height) }),
    marked && el("span.judged", { style: box(marked.x, marked.y, 1, 1) }));
}

const swatch = (colour) => el("span.swatch", { style: `background: ${colour}` });

function pixelLegend(marked, images) {
  return el("ul.legend",
    marked && el("li", el("span.swatch.framed"),
      `${images.x >= 0 ? "The judged pixel" : "The first wrong pixel"}: x = ${marked.x}, y = ${images.height - 1 - marked.y}` +
      ` from the bottom left of ${images.width} × ${images.height}; beside each image, the ${CLOSE_UP_SIDE} × ${CLOSE_UP_SIDE} round it`),
    el("li", "In the difference: ", swatch("#b00"), "wrong ", swatch("#ddd"), "right ", swatch("#fff"), "not judged"),
    el("li", "A colour encodes the texel that was looked up, or the coordinate that arrived."));
}

function pixelFigures(images) {
  const labels = ["Expected", "Observed", "Difference"];
  const sources = labels.map((label, i) => el("img", { src: `data:image/png;base64,${images.pngs[i]}`, alt: `${label} image` }));
  const holder = el("div.images");
  const whole = { x: 0, y: 0, width: images.width, height: images.height };

  function draw(marked, colours) {
    const corner = (centre) => centre - (CLOSE_UP_SIDE - 1) / 2;
    const near = marked && { x: corner(marked.x), y: corner(marked.y), width: CLOSE_UP_SIDE, height: CLOSE_UP_SIDE };
    holder.replaceChildren(...sources.map((image, i) => el("figure",
      el("figcaption", el("span.label", labels[i]), marked && colours && i < 2 && ` RGB ${colours[i](marked.x, marked.y).join(", ")}`),
      el("div.pair", magnified(image, images, whole, marked), near && magnified(image, images, near, marked)))),
    pixelLegend(marked, images));
  }
  // Drawn at once, since printing does not wait, and again when the colours can be read.
  draw(images.x >= 0 && images);
  Promise.all(sources.map((image) => image.decode())).then(() => {
    const colours = sources.map(pixelsOf);
    draw(images.x >= 0 ? images : firstWrongPixel(colours[2], images), colours);
  }, () => holder.replaceChildren(el("span.source", "These images are damaged.")));
  return holder;
}
