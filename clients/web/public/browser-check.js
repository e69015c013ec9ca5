// Tells a browser that is too old so, in the syntax of 2009, which any browser can read.
if (!(window.CSS && CSS.supports("inset", "0") && window.Promise && Promise.any)) {
  document.getElementById("too-old").removeAttribute("hidden");
  document.body.removeChild(document.getElementById("app"));
}
