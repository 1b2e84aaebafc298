from django.contrib.auth.decorators import login_not_required, login_required
from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from ..sign_ins import View, limited
from .own_account import AccountPage, ChangeEmail, ChangePassword, DeleteAccount, download
from .resetting import AskForReset, ChooseNewPassword
from .signing_in import SignIn
from .signing_up import SignUp


def private(view: View) -> View:
    """Keeps the page out of caches, and what was typed out of error reports."""
    return never_cache(sensitive_post_parameters()(view))


def for_anyone(view: View) -> View:
    """Stays open on a site whose owner has added LoginRequiredMiddleware."""
    return login_not_required(private(view))


def signed_in(view: View) -> View:
    return private(login_required(view))


urlpatterns = [
    path("sign-in/", limited(SignIn.as_view()), name="login"),
    path("sign-out/", LogoutView.as_view(), name="logout"),
    path("sign-up/", for_anyone(SignUp.as_view()), name="sign_up"),
    path("reset-password/", for_anyone(AskForReset.as_view()), name="password_reset"),
    path(
        "reset-password/<uidb64>/<token>/",
        for_anyone(ChooseNewPassword.as_view()),
        name="password_reset_confirm",
    ),
    path("account/", signed_in(AccountPage.as_view()), name="account"),
    path("account/email/", signed_in(ChangeEmail.as_view()), name="account_email"),
    path("account/password/", signed_in(ChangePassword.as_view()), name="password_change"),
    path("account/data/", signed_in(download), name="account_data"),
    path("account/delete/", signed_in(DeleteAccount.as_view()), name="account_delete"),
]
