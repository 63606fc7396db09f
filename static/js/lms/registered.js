// The platform closes its dialogue on hearing this. It carries nothing, so any origin may.

document.getElementById("close")?.addEventListener("click", () => {
  (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});
